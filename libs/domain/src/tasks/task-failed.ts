import { digestOf } from "../digest.ts";
import { backOff, holdAgent } from "../lanes/back-off.ts";
import { reasonFor, remedyFor, type Failure } from "../lanes/causes.ts";
import type { Draft } from "../run/draft.ts";
import { parkRun } from "../run/halt.ts";
import type { Feedback, Lane, Spent, Task } from "../run/records.ts";
import type { Rule } from "../run/rule.ts";
import { footprintOf } from "../scheduling/start-round.ts";
import { parkTask, returnToPending } from "./move-task.ts";
import { recordFindings } from "../lessons/curate.ts";
import type { LaneKind } from "../states.ts";

/** Prompts quote earlier rounds, and must not grow without end under a generous budget. */
const FEEDBACK_KEPT = 5;

/** Spends the budget that the cause calls for. A task that stays in flight gets its next lane from `advance`. */
export function* taskFailed(draft: Draft, task: Task, lane: Lane, failure: Failure): Rule {
  const { limits } = draft.run.settings;
  const reason = reasonFor(failure);
  switch (remedyFor(failure.code)) {
    case "attempts":
      return spendAttempt(draft, task, lane, failure);
    case "refine_rounds":
      return sendBack(draft, task, failure, spend(draft, task, "refineRounds") > limits.refine_rounds);
    case "conflicts":
      return sendBack(draft, task, failure, spend(draft, task, "conflicts") > limits.conflicts);
    case "deferrals": {
      const deferrals = spend(draft, task, "deferrals");
      if (deferrals > limits.deferrals) return parkTask(draft, task, reason);
      return draft.changeTask(task, { reason: reasonFor(failure, backOff(draft.now, deferrals, lane)) });
    }
    case "hold_agent": {
      const limitedSince = task.limitedSince ?? draft.now;
      draft.changeTask(task, { limitedSince, reason });
      return yield* holdAgent(draft, lane, failure, limitedSince);
    }
    case "start_again":
      return;
    case "park_task":
      return parkTask(draft, task, reason);
    case "park_run":
      draft.changeTask(task, { reason });
      return yield* parkRun(draft, "agents", reason);
  }
}

const ATTEMPTS: Partial<Record<LaneKind, keyof Spent>> = { review: "reviewAttempts", plan: "planAttempts" };

function spendAttempt(draft: Draft, task: Task, lane: Lane, failure: Failure): void {
  const { limits, agents, growth } = draft.run.settings;
  const reason = reasonFor(failure);
  // What is broken outside the task may have been mended on the target since.
  draft.changeTask(task, { reason, stale: task.stale || ["setup.failed", "service.failed"].includes(failure.code) });
  if (spend(draft, task, ATTEMPTS[lane.kind] ?? "buildAttempts") < limits.attempts) return;

  const mayReplan =
    lane.kind === "build" && task.spec.mode !== "sync" && agents.plan !== undefined && growth && !task.replanned;
  if (mayReplan && !["setup.failed", "service.failed"].includes(failure.code))
    return draft.changeTask(task, { replanFor: reason, replanned: true, reason: null });
  // When the plan agent fails as well, what a person needs to know is still why the builder did.
  parkTask(draft, task, task.replanFor ?? reason);
}

function spend(draft: Draft, task: Task, budget: keyof Spent): number {
  draft.changeTask(task, { spent: { ...task.spent, [budget]: task.spent[budget] + 1 } });
  return task.spent[budget];
}

/** A check's output holds times and paths that differ from run to run, so it is left out. */
function isRepeat(earlier: Feedback | undefined, latest: Feedback): boolean {
  const essence = ({ work, code, message, findings }: Feedback): string => digestOf({ work, code, message, findings });
  return earlier !== undefined && essence(earlier) === essence(latest);
}

function sendBack(draft: Draft, task: Task, failure: Failure, exhausted: boolean): void {
  const feedback: Feedback = { ...failure, round: task.round, work: task.work };
  recordFindings(draft, failure);
  const repeated = isRepeat(task.feedback.at(-1), feedback);
  const refusedByTarget = task.state === "landing";
  draft.changeTask(task, {
    feedback: [...task.feedback, feedback].slice(-FEEDBACK_KEPT),
    stale: task.stale || refusedByTarget || failure.systemic === true,
    reason: reasonFor(failure),
  });

  const mustRelock = failure.code === "merge.conflict" && task.footprint.shares.length > 0 && !task.footprint.exclusive;
  if (mustRelock) draft.changeTask(task, { footprint: footprintOf(task.spec.scope, draft.run.settings.shared, true) });

  if (exhausted || repeated) {
    const message = repeated ? `${failure.message} The builder then changed nothing.` : failure.message;
    return parkTask(draft, task, reasonFor({ ...failure, message }), "building");
  }
  draft.changeTask(task, { round: task.round + 1 });
  if (mustRelock) returnToPending(draft, task, "building");
  else draft.changeTask(task, { state: "building", stage: "building" });
}
