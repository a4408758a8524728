import { holderOfBudget, isFailureCode, type FailureCode, type Reason, type ReasonCode } from "@laneway/domain";

// The rules say what a person can do as a `Remedy`. Here it becomes the sentence, with its command, that is a reason's `action`.

const FAILURE_ACTIONS: Record<FailureCode, string> = {
  "agent.failed": "Read the lane's log, mend the cause, and retry.",
  "agent.no_change": "Retry with a clearer prompt, or skip the task if there is nothing to do.",
  "agent.timeout": "Raise limits.timeout or split the task, and retry. Its work is kept.",
  "agent.idle": "Look in the log for what hung, or raise limits.idle, and retry. Its work is kept.",
  "setup.failed": "Mend the plan's setup command or what it needs, and retry.",
  "service.failed": "Mend the plan's service or its `ready` command, and retry.",
  "review.no_verdict": "Read the review's log, mend the review agent, and retry.",
  "growth.refused": "Retry with a wider scope, a new prompt or a note, or amend the plan.",
  "plan.invalid": "Make the goal clearer, or write the tasks yourself and amend the plan.",
  "scope.violation": "Retry with a wider scope, or with a note that says what to leave alone.",
  "check.failed": "Read the check's output, and retry with a note or with other checks.",
  "check.modified_tree": "Move what changes files from the plan's `checks` to its `fix`, and retry.",
  "change.secret": "Retry with a note that says where the value is to come from instead.",
  "change.undeliverable": "Retry with a note that says what to leave out, or make that part by hand.",
  "proof.missing": "Retry with a note that says what a test has to show, or skip the task and list it without `prove`.",
  "review.rejected": "Read the findings, and retry with a note that settles them.",
  "merge.conflict": "Retry once the files in conflict have stopped changing on the target.",
  "lease.expired": "Find out why workers are dying or cut off, then retry or resume.",
  "check.out_of_memory": "Give the reviewers more memory or fewer slots, or the check a `lock`, then retry or resume.",
  "git.failed": "Check the remote and the workers' access to it, then retry or resume.",
  "worker.failed": "Check the worker's disk, memory and log, then retry or resume.",
  "target.moved": "Resume when fewer people are pushing to the target.",
  "target.refused": "Let Laneway push to the target (see its protection rules and hooks), and resume.",
  "target.red": "Push a commit that mends the target, or amend the plan's checks, and resume.",
  "forge.unreachable": "Resume when the forge answers again.",
  "agent.rate_limited": "Wait for the provider's limit to pass, or raise it.",
  "lane.stopped": "Nothing: the next lane continues from the saved work.",
  "agent.blocked": "Tell the task the answer, or retry it with that as a note.",
  "commit.unusable": "Mend what the message names, and retry.",
  "agent.auth": "Log the agent in, or give it a valid key, and resume.",
  "agent.quota": "Add credit to the agent's account, or raise its spending cap, and resume.",
  "agent.spawn_failed": "Install the program where the workers run, and resume.",
  "secret.refused": "Set the variable on the workers, name it in LANEWAY_SECRETS, and resume.",
  "copy.failed": "Create the file in the repository, and resume; or cancel, and take it out of `copy`.",
  "checkout.failed": "Mend what the message names in the repository or on the workers, and resume.",
  "toolchain.leaks": "Make the plan's setup build an environment inside the worktree, and resume.",
  "sandbox.unavailable":
    "Make the sandbox work there (`laneway doctor` says how), or amend the plan to have no `confine`, and resume.",
  "network.blocked":
    "Amend the plan to list only what the pool allows, or add to the workers' LANEWAY_CONFINE_HOSTS, and resume.",
  "refs.refused": "Let the remote take those refs, or set LANEWAY_LANE_REFS on the workers, and resume.",
  "signing.failed": "Make the signing key usable without a prompt, and resume.",
  "base.unready": "Let the task that it builds on land, or skip that one.",
  "base.missing": "Create the base branch and resume, or cancel and name another `base`.",
  "target.default_branch": "Cancel the run, and give the plan a `target` of its own.",
  "target.checked_out": "Switch that checkout to another branch, and resume.",
  "target.rewritten": "Restore the target and resume, or cancel and submit what is left again.",
  "forge.unconfigured": "Give the reviewers that setting, and resume.",
  "forge.refused": "Mend that on the forge, or give the reviewers a token that may do it, and resume.",
  "forge.no_verdict": "See that CI runs on laneway-ci/ branches, or raise the check's timeout, and resume.",
  "rule.failed": "Read the scheduler's log, then retry or resume. If it recurs, it is a bug in Laneway.",
};

const STARTS_BY_ITSELF = "Nothing: it starts by itself.";

/** For a reason that passes by itself, or that is mended somewhere else than in the run. */
const WAIT_ACTIONS: Partial<Record<ReasonCode, string>> = {
  "growth.granted": "Nothing: it starts again by itself.",
  "parallel.full": "Wait, or raise `parallel`.",
  "pull_request.closing": "Nothing: it ends by itself.",
  "run.cancelling": "Nothing: it ends by itself.",
  "run.queued": "Wait, raise the run's priority, or raise LANEWAY_MAX_ACTIVE_RUNS.",
  "scope.held": "Wait, or give the tasks narrower scopes or a `shared` entry.",
  "target.busy": "Wait for that run, or pause or cancel it.",
  "target.checked_out": "Switch that checkout to another branch. The landing then goes on by itself.",
  "target.red": "Push a commit that mends the target. The landing then goes on by itself.",
  "target.moved":
    "Nothing: the landing starts again on the new head. If that keeps happening, push to the target less.",
  "worker.low_disk": "Free some disk space there, or lower LANEWAY_MIN_FREE_DISK_MB. It then starts by itself.",
  "worker.low_memory": "Free some memory there, or lower LANEWAY_MIN_FREE_MEMORY_MB. It then starts by itself.",
};

export function actionFor(run: string, { code, remedy }: Reason): string {
  const ofFailure = isFailureCode(code) ? FAILURE_ACTIONS[code] : undefined;
  switch (remedy.type) {
    case "wait":
      return WAIT_ACTIONS[code] ?? ofFailure ?? STARTS_BY_ITSELF;
    case "resume":
      return resumeAction(run, code) ?? ofFailure ?? `Continue it with: laneway resume ${run}`;
    case "cancel":
      return ofFailure ?? `Cancel it with: laneway cancel ${run}`;
    case "retry":
      if (code === "pull_request.closed")
        return `Have a new one opened with: laneway retry ${run} ${remedy.task}. Or drop the task with: laneway skip ${run} ${remedy.task}`;
      if (code === "review.disputed") return `Say who is right with: laneway tell ${run} ${remedy.task} TEXT`;
      return ofFailure ?? `Retry or skip ${remedy.task}.`;
    case "hand_in": {
      const retry = `laneway retry ${run} ${remedy.task}`;
      return `Hand in your work with: ${retry} --from COMMIT. Or give it back to an agent with: ${retry}`;
    }
    case "amend":
      return `Add tasks that settle the findings, ${orDropFinalReview(run)}`;
    case "see_run":
      return seeRunAction(run, code);
    case "see_pull_request":
      return `Review it at ${remedy.url}`;
    case "choose_dependents":
      return 'Say what becomes of them: set dependents (--dependents) to "run" or "skip".';
    case "approve_run":
      if (code !== "approval.required") return `Approve it with: laneway approve ${run}`;
      return `Read the plan, then: laneway approve ${run} --digest ${remedy.digest}`;
    case "approve_task": {
      const readIt = `Read it with: laneway diff ${run} ${remedy.task}`;
      if (code !== "approval.required") return `${readIt}, and approve that commit.`;
      return `${readIt}. Then: laneway approve ${run} ${remedy.task} --commit ${remedy.commit}`;
    }
    case "raise_limit":
      return `Raise the limit with: laneway set ${run} --limit ${remedy.limit}=N`;
    case "raise_budget":
      return raiseBudgetAction(remedy.budget);
    case "read_log":
      return `Read the log of lane ${remedy.lane}, mend the cause, and resume.`;
    case "start_worker":
      return `If this lasts, start one with: laneway serve ${remedy.service}, or raise LANEWAY_SLOTS.`;
  }
}

function resumeAction(run: string, code: ReasonCode): string | undefined {
  const resume = `laneway resume ${run}`;
  const actions: Partial<Record<ReasonCode, string>> = {
    "agent.rate_limited": `When the limit has passed: ${resume}`,
    "breaker.open": `Mend the cause, then: ${resume}`,
    "budget.exhausted": `Resume for more rounds, ${orDropFinalReview(run)}`,
    "worker.low_disk": `Free some disk space there. Then: ${resume}`,
    "worker.low_memory": `Free some memory there. Then: ${resume}`,
    "worker.unavailable": `Start workers for that pool, or wait for its agent's limit to pass. Then: ${resume}`,
  };
  return actions[code];
}

function raiseBudgetAction(budget: string): string {
  const { type, name } = holderOfBudget(budget);
  const raiseIt =
    type === "group"
      ? "the gateway's operator raises it in LANEWAY_OIDC_ROLES"
      : `an admin raises it with: laneway budget set ${name} AMOUNT/PERIOD`;
  return `The run goes on by itself when the budget renews, or when ${raiseIt}`;
}

function seeRunAction(run: string, code: ReasonCode): string {
  const status = `laneway status ${run}`;
  const actions: Partial<Record<ReasonCode, string>> = {
    "plan.changed": `Look at the run again with: ${status}, and approve the digest that it shows.`,
    "pull_request.open": `See what each waits for with: ${status}`,
    "task.not_found": `See its tasks with: ${status}`,
    "tasks.parked": `See why with: ${status}. Then retry, approve or skip each.`,
  };
  return actions[code] ?? `See the run's own reason with: ${status}`;
}

function orDropFinalReview(run: string): string {
  return `or set \`final_review: false\` with: laneway amend ${run} FILE`;
}

/** What a person can do about a lane's failure, where there is no run to name. */
export function actionForFailure(code: FailureCode): string {
  return FAILURE_ACTIONS[code];
}
