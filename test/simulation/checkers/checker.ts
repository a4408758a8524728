import type {
  Assignment,
  BatchEntry,
  Check,
  Concern,
  Decision,
  Progress,
  PullRequestAccount,
  RunEvent,
  TaskAccount,
} from "@laneway/domain";

/** What checkers are told. Most of it comes from outside the rules, so that a rule cannot vouch for itself. */
export interface Observations {
  decided(decision: Decision): void;
  /** A lane has been claimed, and this is what its worker is told. */
  assigned(assignment: Assignment): void;
  /** The scheduler has told a lane that it took this progress. */
  acknowledged(lane: string, progress: Progress): void;
  /** A review lane has found this commit in scope and green, and so has its agent, if it asked one. */
  accepted(task: string, work: string): void;
  /** That review agent has accepted the commit, and was shown those concerns. */
  agreed(verdict: { task: string; work: string; agent: string; concerns: Concern[] }): void;
  /** A review lane has found that the commit passes only with its edits to tests. */
  weakened(task: string, work: string): void;
  /** A review agent has accepted the task, and was shown the flakes that earlier lanes had met. */
  dismissedDoubts(task: string): void;
  /** A final review has found this head good. */
  acceptedWhole(head: string): void;
  /** A person is about to approve a digest of the run, or a task's commit, given as `TASK COMMIT`. */
  approved(subject: string): void;
  /** A builder that has been given these notes, with its claim or in mid-turn, has finished this work. */
  built(task: string, work: string, notes: readonly string[]): void;
  /** A person has done the very same thing again at once, with these events. */
  repeated(events: RunEvent[]): void;
  /** A lander blames this task for a check that is red once it is stacked on the commit `below`. */
  blamed(entry: BatchEntry, check: Check, below: string): void;
  /** A lane's push has moved the target. */
  pushed(from: string | null, to: string): void;
  /** A lane has pushed to a task's branch, whose pull request is for the branch `into`. */
  rewroteBranch(from: string | null, to: string, into: string): void;
  /** A lane has had the task's pull request merged. */
  merged(task: string): void;
  /** A lane has told the forge this. */
  published(lane: string, comments: TaskAccount[], pullRequest: PullRequestAccount | null): void;
  /** The calm phase is over, and every late message and push has arrived. */
  ended(): void;
}

/** It objects by throwing. */
export interface Checker extends Partial<Observations> {
  name: string;
}

export interface Objection {
  checker: string;
  message: string;
}

export class Violation extends Error {
  constructor(readonly objections: Objection[]) {
    super(objections.map(({ checker, message }) => `${checker}: ${message}`).join("\n"));
  }
}
