import { Draft } from "../draft/draft.ts";
import type { Rule } from "../draft/rule.ts";
import type { Limits } from "../plan/limits-schema.ts";
import type { PullRequestAccount } from "../protocol/accounts.ts";
import type { Assignment, PublishAssignment, WatchAssignment } from "../protocol/assignment.ts";
import type { LaneBasics } from "../protocol/briefs.ts";
import type { PollAssignment } from "../protocol/pull-request-assignments.ts";
import type { Failure } from "../records/failure.ts";
import type { ResultOf, Success } from "../records/lane-result.ts";
import type { Lane } from "../records/lane.ts";
import type { LaneKind, Station } from "../records/states.ts";
import type { Setback } from "../rules/lanes/retry-policy.ts";

/**
 * What a publish lane is to tell the forge, by the tasks' ids. Their accounts can be many, so a scheduler reads them
 * once the claim is committed, and no longer holds the run's lock.
 */
export type PublishOrder = Omit<PublishAssignment, "comments" | "pullRequest"> & {
  commentOn: readonly string[];
  pullRequestStage: PullRequestAccount["stage"] | null;
};

/** An assignment as the rules give it. A scheduler adds what is no part of the run, such as its own settings. */
export type LaneOrder =
  | Exclude<Assignment, PublishAssignment | WatchAssignment | PollAssignment>
  | PublishOrder
  | Omit<PollAssignment, "everyMs">
  | Omit<WatchAssignment, "brief" | "everyMs">;

/**
 * What one of a lane's successes does. It returns a failure when the result turns out not to be usable, as with tasks
 * that are not valid, and that is then handled like any other failure of the lane.
 */
export type OnSuccess<Code extends Success["code"]> = (
  draft: Draft,
  lane: Lane,
  result: ResultOf<Code>,
) => Rule<Failure | null | void>;

/** Everything that the scheduler knows about one kind of lane. */
export interface LaneKindRules<Kind extends LaneKind> {
  station: Station;
  /** Limits that hold for it in place of the plan's. */
  limits?: Partial<Limits>;
  /** Settles what the lane works on. That is done at its claim, as late as can be, so that it gets the newest head. */
  onClaim?: (draft: Draft, lane: Lane, capabilities: readonly string[]) => Rule;
  /** It changes nothing, since a claim that is repeated must get the same answer. */
  assign: (draft: Draft, lane: Lane, basics: LaneBasics) => Rule<Extract<LaneOrder, { kind: Kind }>>;
  /** The successes that it can report. */
  onSuccess: { [Code in Success["code"]]?: OnSuccess<Code> };
  /** The retry policy has spent what the failure costs. This carries out the rest. */
  onFailure: (draft: Draft, lane: Lane, setback: Setback) => Rule;
}
