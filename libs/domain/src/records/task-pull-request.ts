import type { Asked } from "./remark.ts";
import type { Task } from "./task.ts";

export type PullRequestStatus =
  /** There has been none yet, or the last one has ended without bringing the work to the target. */
  | { readonly state: "unopened" }
  /** So many lanes have set out to open one. Any of them may have done so without being able to say it. */
  | { readonly state: "opening"; readonly tries: number }
  | { readonly state: "open" }
  /** A `deliver` lane has found that it is open no more. A `poll` lane is to find out what has become of it. */
  | { readonly state: "ending" }
  /** These two take effect on the task as soon as no lane is at work on it. */
  | { readonly state: "merged"; readonly commit: string }
  | { readonly state: "closed"; readonly why: string };

/**
 * A task's branch on the forge, and the pull request from it, in a run that has `pull_request: per_task`. While the task
 * waits there, its attempt's work is the head of that branch. So the next round starts from whatever is on it.
 */
export interface TaskPullRequest {
  readonly runId: string;
  readonly task: string;
  readonly branch: string;
  readonly status: PullRequestStatus;
  /** Those of the last one that has been opened. */
  readonly number: number | null;
  readonly url: string | null;
  readonly base: string | null;

  /** The branch's head as it was last seen, and when Laneway last moved it. */
  readonly head: string | null;
  readonly pushedAt: Date | null;
  /** The last accepted commit whose files have gone onto the branch, and what the attempt's summary was then. */
  readonly acceptedWork: string | null;
  readonly summary: string | null;

  /** The ids of the remarks, the red CI and the conflicts that have become verdicts. */
  readonly heard: readonly string[];
  readonly unanswered: readonly Asked[];
  /** The forge's mark of the last change that was read, and when that was. */
  readonly stamp: string | null;
  readonly readAt: Date | null;
  /** The head of `base` with which it was last merged on trial. */
  readonly triedAgainst: string | null;
  /** What keeps it from being merged, as far as that is known. */
  readonly obstacle: string | null;

  /** `base` has been rewritten, and no longer holds the commit that the change is measured from. */
  readonly isAdrift: boolean;
  /** It has nothing to show on its stack, or has been merged into that. It goes on once the stack has merged. */
  readonly waitsForStack: boolean;
  /** Its task is being skipped, so it is to be closed. */
  readonly isWithdrawn: boolean;
}

/** A branch on which a task is built, and into which its pull request is to be merged. */
export interface Footing {
  readonly branch: string;
  readonly head: string;
}

/** The task's place makes the name unique, also where letter case is ignored. Git refuses some names with dots. */
export function branchOfTask({ runId, position, id }: Task): string {
  return `${branchesOfRun(runId)}${position + 1}-${id.replaceAll(".", "_")}`;
}

/** How the name of every task's branch begins. */
export const TASK_BRANCHES = "laneway-pr/";

export function branchesOfRun(run: string): string {
  return `${TASK_BRANCHES}${run}/`;
}

/** The states in which the forge has it open, or may have. */
export const LIVE_PULL_REQUEST_STATES: readonly PullRequestStatus["state"][] = ["opening", "open", "ending"];

export function isLive({ status }: TaskPullRequest): boolean {
  return LIVE_PULL_REQUEST_STATES.includes(status.state);
}
