import { z } from "zod";
import type { Finding } from "./finding.ts";

/** Something that a trusted person has asked for on a pull request. */
export const remarkSchema = z.object({
  /** The forge's own, with its kind before it, such as `review:7`. */
  id: z.string(),
  author: z.string(),
  message: z.string(),
  /** All three are null for a remark on the pull request as a whole. */
  thread: z.string().nullable(),
  file: z.string().nullable(),
  line: z.int().nullable(),
});
export type Remark = z.infer<typeof remarkSchema>;

/** What it takes to reply to a remark. */
export const askedSchema = remarkSchema.pick({ id: true, thread: true });
export type Asked = z.infer<typeof askedSchema>;

export function askedIn(remarks: readonly Remark[]): Asked[] {
  return remarks.map(({ id, thread }) => ({ id, thread }));
}

export function findingOf({ author, message, file, line }: Remark): Finding {
  return { message: `${author}: ${message}`, ...(file !== null && { file }), ...(line !== null && { line }) };
}
