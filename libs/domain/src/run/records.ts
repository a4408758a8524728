import type { Failure, FailureCode } from "../lanes/causes.ts";
import type { Candidate, LaneResult } from "../lanes/results.ts";
import type { Usage } from "../lanes/usage.ts";
import type { PlanSettings, TaskSpec } from "../plan/schema.ts";
import type { Answer, TriageVerdict } from "../records/answer.ts";
import type { Reason } from "../refusal.ts";
import type { Footprint } from "../scheduling/start-round.ts";
import type { LaneKind, LaneState, RunState, Stage, TaskOutcome, TaskState } from "../states.ts";

/** A run on its way to a state that it enters only when its last lane has ended. */
export interface Halt {
  into: "needs_human" | "cancelled";
  /**
   * No halt lets a task start or opens a build lane. Of the lanes that are open, `nothing` lets all run, `new_work`
   * withdraws the builds that nobody has claimed, and `agents` lets only landing go on.
   */
  stops: "nothing" | "new_work" | "agents" | "everything";
  reason: Reason | null;
}

/** Counts that let a decision know the whole run without loading it. The draft keeps them true. */
export interface Tally {
  tasks: number;
  ready: number;
  inFlight: number;
  parked: number;
  done: number;
  liveLanes: number;
}

/** The different tasks whose lanes of one kind have failed in a row for one cause. */
export interface Streak {
  code: FailureCode;
  failures: { task: string; at: string }[];
}

/** Work for an agent that concerns the whole run. A run has one duty at a time, and only while it has no open task. */
export interface Duty {
  kind: "plan" | "final_review" | "curate";
  lane: string | null;
  attempts: number;
  deferrals: number;
  limitedSince: string | null;
  lastFailure: Reason | null;
}

export interface Syncing {
  /** When a gate lane last looked, base had commits that the target lacked. */
  behind: boolean;
  /** The last task that Laneway has added to merge them. */
  task: string | null;
}

/** What the forge has yet to be told. A run has one publish lane at a time, and ends only after the last. */
export interface Publishing {
  lane: string | null;
  /** Another lane is needed. */
  owed: boolean;
  /** A lane has been claimed, so the forge may be showing this run. */
  begun: boolean;
  /** Tasks whose status comments are out of date, and those that the claimed lane has taken. */
  due: readonly string[];
  sending: readonly string[];
  /** Changes whenever the pull request has to. */
  standing: string | null;
  deferrals: number;
  /** Of the last lane. With nothing `owed`, publishing has given up until there is news or a person acts. */
  failure: Reason | null;
  pullRequest: string | null;
}

export interface Run {
  readonly id: string;
  readonly repo: string;
  /** The same for every spelling of the repository. */
  readonly repoIdentity: string;
  readonly target: string;
  readonly pool: string;
  readonly submittedBy: string;
  readonly settings: PlanSettings;
  readonly priority: number;
  readonly state: RunState;
  readonly reason: Reason | null;
  readonly halt: Halt | null;

  readonly planDigest: string;
  readonly approvedDigest: string | null;
  /** No new lane opens until a person has approved the plan as it is now. */
  readonly approvalDue: boolean;
  /** It has a task that is not advice, so it needs its target. */
  readonly makesChanges: boolean;
  readonly base: string | null;
  readonly baseCommit: string | null;
  /** The target's head when a gate lane last saw it. It holds every landed task. */
  readonly head: string | null;
  /** The target has been looked at since the run last left the queue. */
  readonly prepared: boolean;

  readonly gateLane: string | null;
  /** Deferrals of gate lanes since the last one that succeeded. */
  readonly gateDeferrals: number;
  /** The gate has given up, and opens no lane until a person acts. */
  readonly gateClosed: boolean;
  /** Tasks in the state `landing`, in the order of their acceptance. */
  readonly landingQueue: readonly string[];
  /** Recorded, and neither landed nor abandoned. `inDoubt`: a push of it may still arrive. */
  readonly candidate: (Candidate & { inDoubt: boolean }) | null;
  readonly landings: number;

  readonly duty: Duty | null;
  /** One more than the times that the final review has sent the run back, and why it did. */
  readonly round: number;
  readonly feedback: readonly Feedback[];
  readonly finalRefines: number;
  readonly finalAccepted: boolean;
  readonly curated: boolean;

  readonly syncing: Syncing;
  readonly publishing: Publishing;

  readonly tally: Tally;
  readonly streaks: Partial<Record<LaneKind, Streak>>;
  readonly usage: Usage;
  readonly plannedTasks: number;
  /** Lanes that count against `limits.lanes`. */
  readonly lanesSpent: number;
  readonly lanesOpened: number;
  readonly lanesRunning: number;
  readonly lastEvent: number;

  readonly createdAt: Date;
  readonly lastClaimAt: Date | null;
  readonly endedAt: Date | null;
}

export interface Spent {
  buildAttempts: number;
  reviewAttempts: number;
  planAttempts: number;
  refineRounds: number;
  conflicts: number;
  deferrals: number;
}

export interface Feedback extends Failure {
  round: number;
  work: string | null;
}

export interface Task {
  readonly runId: string;
  readonly id: string;
  readonly position: number;
  readonly priority: number;
  readonly spec: TaskSpec;
  /** Of the spec as it was submitted. Retries and the builder's requests change the spec, but not this. */
  readonly submittedDigest: string;
  readonly state: TaskState;
  /** Where it is, or where it resumes once it leaves `pending`. */
  readonly stage: Stage;
  readonly outcome: TaskOutcome | null;
  /** Why it is parked, or how its last lane failed. */
  readonly reason: Reason | null;
  /** A person has skipped it, and it ends as soon as its lane or its landing has. */
  readonly skip: "alone" | "with_dependents" | null;

  /** A split task waits for its parts as it would for dependencies. */
  readonly parent: string | null;
  readonly parts: readonly string[];
  readonly depth: number;
  /** Set while the plan agent has the task, to what its builder last failed with. It goes there only once. */
  readonly replanFor: Reason | null;
  readonly replanned: boolean;

  readonly dependents: readonly string[];
  readonly openDependencies: number;
  readonly footprint: Footprint;
  /** The held scope entry that last kept it waiting, or "". Only a shortcut: see `StartRound.skippable`. */
  readonly queue: string;

  readonly lane: string | null;
  readonly buildLanes: readonly string[];
  readonly round: number;
  readonly spent: Spent;
  /** Since when a provider's limit has kept it from getting anywhere. */
  readonly limitedSince: Date | null;
  readonly feedback: readonly Feedback[];
  readonly notes: readonly string[];

  readonly base: string | null;
  readonly work: string | null;
  readonly workRef: string | null;
  /** Its next builder merges the work onto the target's head first. */
  readonly stale: boolean;
  readonly conflicts: readonly string[];
  /** Verdicts and approvals are bound to a commit. */
  readonly acceptedWork: string | null;
  readonly approvedWork: string | null;
  /** The run's count of landings when this task's work began, and when it landed. */
  readonly landingsBefore: number;
  readonly landingNumber: number | null;
  readonly commit: string | null;

  readonly summary: string | null;
  readonly evidence: string | null;
  /** What the review said of `acceptedWork`. */
  readonly review: string | null;
  readonly triage: TriageVerdict | null;
  /** For advice, whose text is the summary. */
  readonly answer: Omit<Answer, "text"> | null;
  readonly usage: Usage;
  readonly startedAt: Date | null;
  readonly endedAt: Date | null;
}

export interface TaskOutline {
  id: string;
  title: string;
  scope: readonly string[];
  state: TaskState;
  outcome: TaskOutcome | null;
}

export interface Lane {
  readonly id: string;
  readonly runId: string;
  readonly number: number;
  readonly kind: LaneKind;
  readonly pool: string;
  readonly task: string | null;
  /** The tasks of a landing, chosen when it is claimed. */
  readonly batch: readonly string[];
  readonly round: number;
  readonly priority: number;
  /** The name under which a provider's limit would hold it. */
  readonly agent: string | null;
  readonly state: LaneState;

  readonly worker: string | null;
  readonly tokenHash: string | null;
  readonly stopRequested: boolean;
  readonly progressSerial: number;
  readonly usage: Usage;
  readonly result: LaneResult | null;

  readonly openedAt: Date;
  readonly notBefore: Date;
  /** The end of its lease, or of its wait for a worker. */
  readonly expiresAt: Date;
  readonly claimedAt: Date | null;
  readonly endedAt: Date | null;
}

/** No lane of this agent is claimed in this pool before `until`. */
export interface AgentHold {
  pool: string;
  agent: string;
  until: Date;
}

/** Whatever stops the curator, the run's own work is complete. */
export function isComplete({ tally, duty }: Run): boolean {
  return tally.done === tally.tasks && (duty === null || duty.kind === "curate");
}

export function isReady(task: Task): boolean {
  return task.state === "pending" && task.openDependencies === 0;
}

export interface Urgency {
  readonly priority: number;
  readonly position: number;
}

export function byUrgency(a: Urgency, b: Urgency): number {
  return a.priority - b.priority || a.position - b.position;
}
