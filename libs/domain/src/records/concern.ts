import { z } from "zod";

/** A commit passes its checks only with its own edits to tests, or to what defines a check. */
export const weakeningSchema = z.object({
  type: z.literal("weakened"),
  files: z.array(z.string()),
  /** Those edits, as a diff. */
  edits: z.string(),
  /** How the checks fail with the base's versions of those files. */
  message: z.string(),
  output: z.string(),
  isHidden: z.boolean(),
});
export type Weakening = z.infer<typeof weakeningSchema>;

/** Something about one commit that is no fault, but that must not land unseen. */
export const concernSchema = z.discriminatedUnion("type", [
  weakeningSchema,
  /** It changes these paths, which the plan protects. */
  z.object({ type: z.literal("protected"), files: z.array(z.string()) }),
]);
export type Concern = z.infer<typeof concernSchema>;
