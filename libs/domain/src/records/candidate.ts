import { z } from "zod";
import { commitIdSchema } from "./commit-id.ts";
import { failureSchema, type Failure } from "./failure.ts";
import type { CandidateId } from "./owner.ts";

/** One task's place in a landing. `commit` is null when its change was empty, or is on the target already. */
export const landingSchema = z.object({ task: z.string(), work: commitIdSchema, commit: commitIdSchema.nullable() });
export type Landing = z.infer<typeof landingSchema>;

/** A task whose commit `work` cannot land, and why. */
export const sentBackSchema = z.object({ task: z.string(), work: commitIdSchema, failure: failureSchema });
export type SentBack = z.infer<typeof sentBackSchema>;

/** Commits that would move the target `from` one head to the `tip`. They wait on the remote at `ref`. */
export const candidateStackSchema = z.object({
  from: commitIdSchema,
  tip: commitIdSchema,
  ref: z.string(),
  landings: z.array(landingSchema),
  /** Tasks that could not be merged into it. They go back when it lands, since only then is the conflict a real one. */
  conflicts: z.array(sentBackSchema).optional(),
});
export type CandidateStack = z.infer<typeof candidateStackSchema>;

export type CandidateStatus =
  /** A lane has yet to stack the waiting tasks. */
  | { readonly state: "open" }
  /** Its commits are made, and its tip is to be verified. */
  | { readonly state: "stacked"; readonly stack: CandidateStack }
  /** Its tip has passed, and it waits for its turn to be pushed. */
  | { readonly state: "green"; readonly stack: CandidateStack }
  /** Its tip has failed in that `lane`. The cause may lie in any of its tasks, or in a candidate below it. */
  | { readonly state: "red"; readonly stack: CandidateStack; readonly failure: Failure; readonly lane: string }
  /** Past the point of no return. `inDoubt`: a lane has ended without knowing whether its push will arrive. */
  | { readonly state: "recorded"; readonly stack: CandidateStack; readonly inDoubt: boolean }
  | { readonly state: "landed"; readonly stack: CandidateStack }
  /** A green candidate above it has taken its commits over. */
  | { readonly state: "absorbed" }
  /** It came to nothing. Those of its tasks that still wait join another. */
  | { readonly state: "abandoned" };

/**
 * A commit that the target may move to, from the moment that a task waits for one. A run's undecided candidates form a
 * chain. From the target's head up, it has at most one that is recorded, at most one that is green, any number that are
 * stacked, and at most one that is red or open.
 */
export interface Candidate {
  readonly runId: string;
  readonly id: CandidateId;
  /** The undecided candidate that it is stacked on, or null when it stands on the target's head. */
  readonly parent: CandidateId | null;
  readonly status: CandidateStatus;
}

export const UNDECIDED_STATES: readonly CandidateStatus["state"][] = ["open", "stacked", "green", "red", "recorded"];

export function isUndecided({ status }: Candidate): boolean {
  return UNDECIDED_STATES.includes(status.state);
}

/** Its tip has passed the checks. */
export function hasPassed({ status }: Candidate): boolean {
  return status.state === "green" || status.state === "recorded";
}

export function stackOf({ status }: Candidate): CandidateStack | null {
  return "stack" in status ? status.stack : null;
}

/** The tasks that would land with these candidates, in order. */
export function landingsOf(candidates: readonly Candidate[]): Landing[] {
  return candidates.flatMap((candidate) => stackOf(candidate)?.landings ?? []);
}

/** The tasks that would land or go back with these candidates. */
export function tasksOf(candidates: readonly Candidate[]): string[] {
  const conflicts = candidates.flatMap((candidate) => stackOf(candidate)?.conflicts ?? []);
  return [...landingsOf(candidates), ...conflicts].map(({ task }) => task);
}

/** The first `count` of the stack's landings, as a stack of their own. */
export function lowerPart({ from, ref, landings }: CandidateStack, count: number): CandidateStack {
  const lower = landings.slice(0, count);
  return { from, tip: lower.findLast(({ commit }) => commit !== null)?.commit ?? from, ref, landings: lower };
}

/** The most tasks that one lane stacks. A red stack of them takes several rounds of checks to narrow down. */
export const LONGEST_BATCH = 64;

/** The chain takes no more tasks once it has this many, since one message has to hold them all. */
export const LONGEST_CHAIN = 8 * LONGEST_BATCH;

/** Takes a run's undecided candidates, and gives them from the target's head up. */
export function inChainOrder(undecided: readonly Candidate[]): Candidate[] {
  const byParent = new Map(undecided.map((candidate) => [candidate.parent, candidate]));
  const chain: Candidate[] = [];
  for (let next = byParent.get(null); next; next = byParent.get(next.id)) chain.push(next);
  return chain;
}
