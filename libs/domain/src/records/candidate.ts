import { z } from "zod";
import { commitIdSchema } from "./commit-id.ts";
import type { CandidateId } from "./owner.ts";

/** One task's place in a landing. `commit` is null when its change was empty, or is on the target already. */
export const landingSchema = z.object({ task: z.string(), work: commitIdSchema, commit: commitIdSchema.nullable() });
export type Landing = z.infer<typeof landingSchema>;

/** Checked commits that are to move the target `from` one head to the `tip`. They wait on the remote at `ref`. */
export const candidateStackSchema = z.object({
  from: commitIdSchema,
  tip: commitIdSchema,
  ref: z.string(),
  landings: z.array(landingSchema),
});
export type CandidateStack = z.infer<typeof candidateStackSchema>;

export type CandidateStatus =
  /** A lane has yet to stack the waiting tasks and check them. */
  | { readonly state: "open" }
  /** Past the point of no return. `inDoubt`: a lane has ended without knowing whether its push will arrive. */
  | { readonly state: "recorded"; readonly stack: CandidateStack; readonly inDoubt: boolean }
  | { readonly state: "landed"; readonly stack: CandidateStack }
  /** It came to no commit, since its tasks were empty, sent back, skipped or cancelled. */
  | { readonly state: "abandoned" };

/** A commit that the target may move to, from the moment that a task waits for one. */
export interface Candidate {
  readonly runId: string;
  readonly id: CandidateId;
  /** The undecided candidate that it is stacked on, or null when it stands on the target's head. */
  readonly parent: CandidateId | null;
  readonly status: CandidateStatus;
}

export function isUndecided({ status }: Candidate): boolean {
  return status.state === "open" || status.state === "recorded";
}

/** The most tasks in one candidate. A red one costs about log2 of that in check runs, and holds them all up meanwhile. */
export const LONGEST_BATCH = 64;
