import { z } from "zod";

export const findingSchema = z.object({
  message: z.string().min(1),
  file: z.string().optional(),
  line: z.int().optional(),
  /** The member of a panel whose finding it is. */
  reviewer: z.string().optional(),
});
export type Finding = z.infer<typeof findingSchema>;

/** A builder's case for leaving a finding as it is. */
export const rebuttalSchema = z.object({ finding: z.string(), evidence: z.string() });
export type Rebuttal = z.infer<typeof rebuttalSchema>;

/** A rebuttal that has not moved the reviewer. `answer` is null when the reviewer only refused the work again. */
export const disputeSchema = rebuttalSchema.extend({ answer: z.string().nullable() });
export type Dispute = z.infer<typeof disputeSchema>;
