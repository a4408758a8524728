import type { RefusalKind } from "../refusal.ts";
import type { FailureCode } from "./failure.ts";

/** What a person can do about a reason. It is data, so that the CLI can word it as a command and the console as a button. */
export type Remedy =
  | { type: "wait" }
  | { type: "resume" }
  | { type: "cancel" }
  | { type: "amend" }
  | { type: "see_run" }
  | { type: "see_pull_request"; url: string }
  | { type: "retry"; task: string }
  /** The task is a person's. They hand in a commit, or give it back to an agent. */
  | { type: "hand_in"; task: string }
  | { type: "choose_dependents"; task: string }
  | { type: "approve_run"; digest: string | null }
  | { type: "approve_task"; task: string; commit: string }
  | { type: "raise_limit"; limit: "cost_usd" | "lanes" }
  /** Or wait until it renews. Either way the run goes on by itself. */
  | { type: "raise_budget"; budget: string }
  /** Mend what that lane's log shows, and resume. */
  | { type: "read_log"; lane: string }
  | { type: "start_worker"; service: "lane-worker" | "reviewer" };

/** The reasons that are no lane's failure. */
export type WaitCode =
  | "approval.required"
  | "base.changed"
  | "breaker.open"
  | "budget.exhausted"
  | "dependency.blocked"
  | "dependency.open"
  | "growth.granted"
  | "landing.queued"
  | "parallel.full"
  | "pull_request.closed"
  | "pull_request.closing"
  | "pull_request.open"
  | "review.disputed"
  | "run.cancelling"
  | "run.paused"
  | "run.queued"
  | "run.waiting"
  | "scope.held"
  | "target.busy"
  | "task.taken"
  | "tasks.parked"
  | "worker.low_disk"
  | "worker.low_memory"
  | "worker.unavailable";

/** The reasons for which a rule refuses a person's act, where there is something else for them to do. */
export type RefusalCode = "plan.changed" | "request.invalid" | "run.wrong_state" | "task.not_found" | "work.changed";

export type ReasonCode = FailureCode | WaitCode | RefusalCode;

/** Why something waits or was refused. */
export interface Reason {
  code: ReasonCode;
  message: string;
  remedy: Remedy;
  /** When the wait ends by itself, as an ISO time. */
  until?: string;
  /** The message names a hidden check, so it is not for a place that agents can read, such as the forge. */
  isHidden?: boolean;
}

/** A refusal whose remedy is still data. The gateway words it, as it does every other reason. */
export class RuleRefusal extends Error {
  override readonly name = "RuleRefusal";

  constructor(
    readonly kind: RefusalKind,
    readonly run: string,
    readonly reason: Reason,
  ) {
    super(reason.message);
  }
}

export function taskNotFound(run: string, task: string): RuleRefusal {
  const message = `Run ${run} has no task ${JSON.stringify(task)}.`;
  return new RuleRefusal("not_found", run, { code: "task.not_found", message, remedy: { type: "see_run" } });
}
