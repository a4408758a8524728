import { z } from "zod";

export const commitIdSchema = z.string().regex(/^[0-9a-f]{40}$/);

export function isCommitId(text: string): boolean {
  return commitIdSchema.safeParse(text).success;
}
