import { z } from "zod";
import { remarkSchema } from "./remark.ts";
import { heldIssueSchema } from "./watch.ts";

const foundIssuesSchema = z.object({
  code: z.literal("found_issues"),
  /** For each target, the tasks of the new issues, as a plan would list them. */
  batches: z.array(z.object({ title: z.string(), target: z.string(), tasks: z.array(z.unknown()) })),
  /** The watch's own issues that have been closed, or that it no longer selects. */
  dropped: z.array(z.int()),
  held: z.array(heldIssueSchema),
});

const foundRemarksSchema = z.object({
  code: z.literal("found_remarks"),
  isOpen: z.boolean(),
  stamp: z.string().nullable(),
  remarks: z.array(remarkSchema),
  /** The follow-up tasks whose threads have their replies. */
  answered: z.array(z.string()),
});

/** The successes of the lanes that read a forge. */
export const FORGE_RESULTS = [foundIssuesSchema, foundRemarksSchema] as const;
