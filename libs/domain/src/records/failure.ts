import { z } from "zod";
import { disputeSchema, findingSchema } from "./finding.ts";

/** Each of these is a key of a plan's `limits`. */
export type Budget = "attempts" | "refine_rounds" | "conflicts" | "deferrals";

/** What the retry policy does about a failure: it spends one of the budgets, or does one of the other things. */
export type FailureResponse =
  | Budget
  /** Backs off at no cost, for as long as `limits.wait` allows. */
  | "wait"
  /** Keeps every lane of that agent from starting until its provider's limit has passed. */
  | "hold_agent"
  | "start_again"
  | "park_task"
  | "park_run";

/** Every way in which a lane can fail, and the response to it. */
export const FAILURES = {
  "agent.failed": "attempts",
  "agent.no_change": "attempts",
  "agent.timeout": "attempts",
  "agent.idle": "attempts",
  "setup.failed": "attempts",
  "service.failed": "attempts",
  "review.no_verdict": "attempts",
  "growth.refused": "attempts",
  "plan.invalid": "attempts",

  "scope.violation": "refine_rounds",
  "check.failed": "refine_rounds",
  "check.modified_tree": "refine_rounds",
  "change.secret": "refine_rounds",
  "change.undeliverable": "refine_rounds",
  "proof.missing": "refine_rounds",
  "review.rejected": "refine_rounds",

  "merge.conflict": "conflicts",

  "lease.expired": "deferrals",
  "check.out_of_memory": "deferrals",
  "git.failed": "deferrals",
  "worker.failed": "deferrals",
  "target.refused": "deferrals",
  "forge.unreachable": "deferrals",
  "rule.failed": "deferrals",

  "target.moved": "wait",
  "target.checked_out": "wait",
  "target.red": "wait",
  "base.unready": "wait",

  "agent.rate_limited": "hold_agent",

  "lane.stopped": "start_again",

  "agent.blocked": "park_task",
  "commit.unusable": "park_task",

  "agent.auth": "park_run",
  "agent.quota": "park_run",
  "agent.spawn_failed": "park_run",
  "secret.refused": "park_run",
  "copy.failed": "park_run",
  "checkout.failed": "park_run",
  "toolchain.leaks": "park_run",
  "sandbox.unavailable": "park_run",
  "network.blocked": "park_run",
  "refs.refused": "park_run",
  "signing.failed": "park_run",
  "base.missing": "park_run",
  "target.default_branch": "park_run",
  "target.rewritten": "park_run",
  "forge.unconfigured": "park_run",
  "forge.refused": "park_run",
  "forge.no_verdict": "park_run",
} as const satisfies Record<string, FailureResponse>;

export type FailureCode = keyof typeof FAILURES;

export const failureSchema = z.object({
  code: z.enum(Object.keys(FAILURES) as [FailureCode, ...FailureCode[]]),
  message: z.string(),
  findings: z.array(findingSchema).optional(),
  disputes: z.array(disputeSchema).optional(),
  /** The end of what a check or `setup` printed. */
  output: z.string().optional(),
  /** It tells of a hidden check, so its message and output are for people alone. */
  isHidden: z.boolean().optional(),
  /** The cause lies outside the task's own change, so it counts towards the breaker. */
  systemic: z.boolean().optional(),
  retryAfterMs: z.number().min(0).optional(),
});
export type Failure = z.infer<typeof failureSchema>;

export function isFailureCode(code: string): code is FailureCode {
  return Object.hasOwn(FAILURES, code);
}

export function responseTo(code: FailureCode): FailureResponse {
  return FAILURES[code];
}

/** Whether the failure is a judgement on the work, which sends that work back to be changed. */
export function refusesWork(code: FailureCode): boolean {
  return responseTo(code) === "refine_rounds" || responseTo(code) === "conflicts";
}

/** Whether the worktree could not be made ready, which no agent's work has caused. */
export function isSetUpFailure(code: string): boolean {
  return code === "setup.failed" || code === "service.failed";
}

/** Whether the lane's agent cannot work at all until a person mends something, though another agent could. */
export function locksAgentOut(code: FailureCode): boolean {
  return code === "agent.auth" || code === "agent.quota" || code === "agent.spawn_failed";
}

/** Ends a lane from wherever its work finds that it cannot go on. */
export class LaneFailure extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.message);
    this.name = "LaneFailure";
    this.failure = failure;
  }
}
