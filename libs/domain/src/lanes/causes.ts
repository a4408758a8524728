import { z } from "zod";
import { findingSchema } from "../records/finding.ts";
import type { Reason } from "../refusal.ts";

/** A budget to spend, or what happens instead. */
export type Remedy =
  | "attempts"
  | "refine_rounds"
  | "conflicts"
  | "deferrals"
  | "hold_agent"
  | "start_again"
  | "park_task"
  | "park_run";

/** Every way in which a lane can fail: what that spends, and what a person can do once it has run out. */
export const CAUSES = {
  "agent.failed": ["attempts", "Read the lane's log, mend the cause, and retry."],
  "agent.no_change": ["attempts", "Retry with a clearer prompt, or skip the task if there is nothing to do."],
  "agent.timeout": ["attempts", "Raise limits.timeout or split the task, and retry. Its work is kept."],
  "agent.idle": ["attempts", "Look in the log for what hung, or raise limits.idle, and retry. Its work is kept."],
  "setup.failed": ["attempts", "Mend the plan's setup command or what it needs, and retry."],
  "service.failed": ["attempts", "Mend the plan's service or its `ready` command, and retry."],
  "review.no_verdict": ["attempts", "Read the review's log, mend the review agent, and retry."],
  "growth.refused": ["attempts", "Retry with a wider scope, a new prompt or a note, or amend the plan."],
  "plan.invalid": ["attempts", "Make the goal clearer, or write the tasks yourself and amend the plan."],

  "scope.violation": ["refine_rounds", "Retry with a wider scope, or with a note that says what to leave alone."],
  "check.failed": ["refine_rounds", "Read the check's output, and retry with a note or with other checks."],
  "check.modified_tree": ["refine_rounds", "Move what changes files from the plan's `checks` to its `fix`, and retry."],
  "change.secret": ["refine_rounds", "Retry with a note that says where the value is to come from instead."],
  "change.undeliverable": [
    "refine_rounds",
    "Retry with a note that says what to leave out, or make that part by hand.",
  ],
  "review.rejected": ["refine_rounds", "Read the findings, and retry with a note that settles them."],

  "merge.conflict": ["conflicts", "Retry once the files in conflict have stopped changing on the target."],

  "lease.expired": ["deferrals", "Find out why workers are dying or cut off, then retry or resume."],
  "git.failed": ["deferrals", "Check the remote and the workers' access to it, then retry or resume."],
  "worker.failed": ["deferrals", "Check the worker's disk, memory and log, then retry or resume."],
  "target.moved": ["deferrals", "Resume when fewer people are pushing to the target."],
  "target.refused": ["deferrals", "Let Laneway push to the target (see its protection rules and hooks), and resume."],
  "forge.unreachable": ["deferrals", "Resume when the forge answers again."],

  "agent.rate_limited": ["hold_agent", "Wait for the provider's limit to pass, or raise it."],

  "lane.stopped": ["start_again", "Nothing: the next lane continues from the saved work."],

  "agent.blocked": ["park_task", "Retry with a note that answers the question."],

  "agent.auth": ["park_run", "Log the agent in, or give it a valid key, and resume."],
  "agent.spawn_failed": ["park_run", "Install the program where the workers run, and resume."],
  "secret.refused": ["park_run", "Set the variable on the workers, name it in LANEWAY_SECRETS, and resume."],
  "copy.failed": ["park_run", "Create the file in the repository, and resume; or cancel, and take it out of `copy`."],
  "checkout.failed": ["park_run", "Mend what the message names in the repository or on the workers, and resume."],
  "toolchain.leaks": ["park_run", "Make the plan's setup build an environment inside the worktree, and resume."],
  "refs.refused": ["park_run", "Let the remote take those refs, or set LANEWAY_LANE_REFS on the workers, and resume."],
  "signing.failed": ["park_run", "Make the signing key usable without a prompt, and resume."],
  "base.missing": ["park_run", "Create the base branch and resume, or cancel and name another `base`."],
  "target.default_branch": ["park_run", "Cancel the run, and give the plan a `target` of its own."],
  "target.checked_out": ["park_run", "Switch that checkout to another branch, and resume."],
  "target.rewritten": ["park_run", "Restore the target and resume, or cancel and submit what is left again."],
  "forge.unconfigured": ["park_run", "Give the reviewers that setting, and resume."],
  "forge.refused": ["park_run", "Mend that on the forge, or give the reviewers a token that may do it, and resume."],
  "forge.no_verdict": [
    "park_run",
    "See that CI runs on laneway-ci/ branches, or raise the check's timeout, and resume.",
  ],
} as const satisfies Record<string, readonly [Remedy, string]>;

export type FailureCode = keyof typeof CAUSES;

export const failureSchema = z.object({
  code: z.enum(Object.keys(CAUSES) as [FailureCode, ...FailureCode[]]),
  message: z.string(),
  findings: z.array(findingSchema).optional(),
  /** The end of what a check or `setup` printed. */
  output: z.string().optional(),
  /** The cause lies outside the task's own change, so it counts towards the breaker. */
  systemic: z.boolean().optional(),
  retryAfterMs: z.number().min(0).optional(),
});
export type Failure = z.infer<typeof failureSchema>;

export function isFailureCode(code: string): code is FailureCode {
  return Object.hasOwn(CAUSES, code);
}

export function remedyFor(code: FailureCode): Remedy {
  return CAUSES[code][0];
}

export function reasonFor({ code, message }: Failure, until?: Date): Reason {
  return { code, message, action: CAUSES[code][1], ...(until && { until: until.toISOString() }) };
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

export const responseTo = remedyFor;
