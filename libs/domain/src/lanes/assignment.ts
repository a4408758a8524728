import type { AgentSpec } from "../plan/agent-spec.ts";
import type { Check, PlanSettings, TaskSpec } from "../plan/schema.ts";
import type { Reason } from "../refusal.ts";
import type { Feedback, TaskOutline } from "../run/records.ts";
import type { Candidate } from "./results.ts";
import type { PastFinding } from "../lessons/lesson.ts";
import type { PullRequestAccount, RunAccount, TaskAccount } from "../publishing/account.ts";

/** Everything that a worker needs for one lane. It travels as JSON. */
export type Assignment =
  | PrepareAssignment
  | PlanAssignment
  | BuildAssignment
  | AdviseAssignment
  | ReviewAssignment
  | LandAssignment
  | FinalReviewAssignment
  | CurateAssignment
  | TriageAssignment
  | PublishAssignment;

export interface LaneBasics {
  lane: string;
  run: string;
  /** Null for a lane of the whole run. */
  taskId: string | null;
  repo: string;
  target: string;
  round: number;
  settings: PlanSettings;
}

export interface PrepareAssignment extends LaneBasics {
  kind: "prepare";
  /** Set once the run's base is settled, as it is by an approval. */
  baseCommit: string | null;
  /** The target's last known head, which it must still hold. */
  head: string | null;
  /** False for a run that is only proposed, or has nothing to land so far. */
  createTarget: boolean;
  /** Also true for a run whose tasks are still to be planned. Unset, it is `createTarget`. */
  willPush?: boolean;
  /** The run will need its forge, and has not tried it yet. */
  tryForge: boolean;
  /** Pruned runs of this repository, whose lane refs are to be deleted. The scheduler adds them. */
  prunedRuns?: readonly string[];
}

/** A task's change: the commit `work`, measured from `base`. `ref` is null when the target holds `work`. */
export interface Change {
  base: string;
  work: string;
  ref: string | null;
}

export interface TaskBrief extends LaneBasics {
  task: TaskSpec;
  agent: AgentSpec;
  /** The plan's `base`, which a sync task merges. */
  base: string;
  change: Change;
  /** Paths that git could not merge when the work was moved onto its base. */
  conflicts: readonly string[];
  /** Why it was sent back, oldest first. */
  feedback: readonly Feedback[];
  /** What people said when they retried it. */
  notes: readonly string[];
  lessons: readonly string[];
  /** How the lane before this one failed, if it did. */
  lastFailure: Reason | null;
}

export interface DependencyBrief {
  id: string;
  title: string;
  outcome: string;
  summary: string | null;
}

export interface BuildAssignment extends TaskBrief {
  kind: "build";
  /** A newer head of the target, to merge the work onto first. */
  mergeOnto: string | null;
  dependencies: DependencyBrief[];
  /** Unfinished tasks that are near it in the plan, which it may turn out to depend on. */
  neighbours: TaskOutline[];
  maySplit: boolean;
}

export interface ReviewAssignment extends TaskBrief {
  kind: "review";
  /** The builder's own account, and its evidence when it says that nothing needed changing. */
  summary: string | null;
  evidence: string | null;
}

/** For an agent that only reads `commit`: the target's head, or the head of `base` while there is no target. */
export interface RunBrief extends LaneBasics {
  agent: AgentSpec;
  commit: string;
  base: string;
  lastFailure: Reason | null;
}

export interface AdviseAssignment extends RunBrief {
  kind: "advise";
  task: TaskSpec;
  notes: readonly string[];
  dependencies: DependencyBrief[];
}

/** It reads the head of `base`, not `commit`: an issue that is fixed only on the target must stay open. */
export interface TriageAssignment extends RunBrief {
  kind: "triage";
  task: TaskSpec;
  /** Then a fix on base is not enough: their base must hold it too. */
  othersBuildOnIt: boolean;
}

export interface PublishAssignment extends LaneBasics {
  kind: "publish";
  account: RunAccount;
  head: string | null;
  /** The tasks whose issues' status comments are to be brought up to date. */
  comments: TaskAccount[];
  pullRequest: PullRequestAccount | null;
}

interface RunOverview extends RunBrief {
  outline: TaskOutline[];
  feedback: readonly Feedback[];
  lessons: readonly string[];
}

/** Plans the goal, or what the final review found. With a task, it rewrites or splits that one instead. */
export interface PlanAssignment extends RunOverview {
  kind: "plan";
  replan: { task: TaskSpec; gaveUpOn: Reason } | null;
}

export interface FinalReviewAssignment extends RunOverview {
  kind: "final_review";
  baseCommit: string;
}

export interface CurateAssignment extends RunBrief {
  kind: "curate";
  findings: PastFinding[];
  lessons: readonly string[];
}

export interface BatchEntry {
  id: string;
  title: string;
  /** It lands as a merge commit, and is not squashed. */
  isSync: boolean;
  change: Change;
  /** Its own checks, and those of the tasks that have landed since it started. */
  checks: Check[];
  /** Those of `checks` that are not its own. */
  inheritedChecks: Check[];
  /** The builder's account of the change, and who the builder was. Null where git alone made it. */
  summary: string | null;
  agent: AgentSpec | null;
  /** The refs of its lanes, as `laneRef` names them, to delete once it has landed. */
  refs: string[];
}

export interface LandAssignment extends LaneBasics {
  kind: "land";
  base: string;
  head: string;
  batch: BatchEntry[];
  /** How the landing before this one failed, if it did. */
  lastFailure?: { code: string; message: string } | null;
  /** An earlier lane's recorded candidate. This lane then only finishes that push. */
  candidate: Candidate | null;
}
