import { digestOf } from "../digest.ts";
import type { PlanSettings } from "../plan/schema.ts";
import type { FailureCode } from "./failure.ts";
import type { Duty } from "./owner.ts";
import type { Reason } from "./reason.ts";
import type { LaneKind, RunState } from "./states.ts";
import type { Usage } from "./usage.ts";

export type RunStatus =
  | { readonly state: "proposed" | "queued" | "active" | "reviewing" | "paused" | "watching" }
  | { readonly state: "needs_human"; readonly reason: Reason }
  | { readonly state: "done" | "cancelled"; readonly endedAt: Date };

/**
 * No halt lets a task start or opens a build lane. Of the lanes that are open, `nothing` lets all run, `new_work`
 * withdraws the builds that nobody has claimed, and `agents` lets only landing go on.
 */
export type HaltReach = "nothing" | "new_work" | "agents" | "everything";

/** A run on its way to a state that it enters only when its last lane has ended. */
export type Halt =
  | { readonly into: "needs_human"; readonly stops: HaltReach; readonly reason: Reason }
  | { readonly into: "cancelled"; readonly stops: "everything"; readonly reason: null };

/** Counts that let a decision know the whole run without loading it. */
export interface Tally {
  readonly tasks: number;
  /** Of `tasks`, those that a person or the goal's planner wrote. */
  readonly plannedTasks: number;
  readonly ready: number;
  readonly inFlight: number;
  /** Of `inFlight`, those that wait to land. */
  readonly landing: number;
  readonly parked: number;
  readonly done: number;
  /** Tasks that have been through a landing, with a commit or with an empty change. */
  readonly landings: number;
  readonly candidates: number;
  /** Tasks that have been sent back for turning a candidate red. */
  readonly culprits: number;
  /** Reviews whose checks have passed, and those whose checks have failed. */
  readonly greenReviews: number;
  readonly redReviews: number;
  readonly verdicts: number;
  /** Of `verdicts`, those that leave a doubt. */
  readonly doubts: number;
  readonly lanesOpened: number;
  readonly liveLanes: number;
  readonly runningLanes: number;
  /** Lanes that count against `limits.lanes`. */
  readonly lanesSpent: number;
  /** What panels and `best_of` have added to the default of `limits.lanes`. */
  readonly lanesGranted: number;
}

/** The different tasks whose lanes of one kind have failed in a row for one cause. */
export interface Streak {
  code: FailureCode;
  failures: { task: string; at: string }[];
}

export interface Syncing {
  /** When a gate lane last looked, base had commits that the target lacked. */
  behind: boolean;
  /** The last task that Laneway has added to merge them. */
  task: string | null;
}

export interface Run {
  readonly id: string;
  readonly repo: string;
  /** The same for every spelling of the repository. */
  readonly repoIdentity: string;
  readonly target: string;
  readonly pool: string;
  readonly submittedBy: string;
  /** The ids of the budgets that its spending counts against. */
  readonly budgets: readonly string[];
  readonly createdAt: Date;
  readonly settings: PlanSettings;
  readonly priority: number;

  readonly status: RunStatus;
  readonly halt: Halt | null;

  readonly planDigest: string;
  readonly approvedDigest: string | null;
  /** No new lane opens until a person has approved the plan as it is now. */
  readonly approvalDue: boolean;

  /** It has a task that is not advice, so it needs its target. */
  readonly makesChanges: boolean;
  /** Some task has a check with `paths`, which other tasks may inherit. A released reviewer would ignore them. */
  readonly hasTaskCheckPaths: boolean;
  /** The capabilities that its tasks have come to call for, as when a person hands in a commit. */
  readonly needs: readonly string[];
  /**
   * A reviewer that knows the chain of candidates has taken part, so the run uses that, and builds on accepted work. From
   * then on no released reviewer lands for it. Until then it needs no other.
   */
  readonly speculates: boolean;
  /** The branch that it starts from, and that branch's commit at the start. */
  readonly base: string | null;
  readonly baseCommit: string | null;
  /** The target's head when a gate lane last saw it. It holds every landed task. */
  readonly head: string | null;
  /** The target's head before the run's first landing. Null too if that was before the release that records it. */
  readonly landedFrom: string | null;
  /** False while a `prepare` lane has to look at the target before any other lane opens. */
  readonly prepared: boolean;
  /** A person may have mended something on the target. Work that is to be moved onto `head` waits for a `prepare` lane. */
  readonly isHeadStale: boolean;
  readonly syncing: Syncing;

  readonly duty: Duty | null;
  /** Duties that need not be done again. A new task takes the final review off this list. */
  readonly dutiesDone: readonly Duty[];

  readonly tally: Tally;
  readonly streaks: Partial<Record<LaneKind, Streak>>;
  /** Agents that could not log in, by name. Their fallbacks go first until these times. */
  readonly lockedOut: Readonly<Record<string, string>>;
  readonly usage: Usage;
  readonly lastEvent: number;
  readonly lastClaimAt: Date | null;
}

/** No report is ever made of a watch's own run. */
export function shownStateOfRun({ id, status }: Run): RunState {
  if (status.state === "watching") throw new Error(`Run ${id} is a watch's own`);
  return status.state;
}

/** Whether all of the run's own work is done. Curating lessons is a by-product, and does not count. */
export function isComplete({ tally, duty }: Run): boolean {
  return tally.done === tally.tasks && (duty === null || duty === "curate");
}

/** Why the run is parked, or is about to be. */
export function parkingReason({ halt, status }: Run): Reason | null {
  return halt?.reason ?? (status.state === "needs_human" ? status.reason : null);
}

/** What a person approves: the plan, and the commit that it starts from. */
export function runDigest({ planDigest, baseCommit }: Run): string | null {
  return baseCommit === null ? null : digestOf({ planDigest, baseCommit });
}
