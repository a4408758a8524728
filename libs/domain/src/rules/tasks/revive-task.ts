import { Draft } from "../../draft/draft.ts";
import { attemptOf, verdictsOn } from "../../draft/owner-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import { isSetUpFailure } from "../../records/failure.ts";
import type { Stage } from "../../records/states.ts";
import type { Task } from "../../records/task.ts";
import { refusalsIn } from "../../records/verdict.ts";
import { renewRetries } from "../lanes/renew-retries.ts";
import { returnToPending, stageOf } from "./move-task.ts";

/** Gives a parked task fresh budgets. It resumes at `wanted`, unless it has to go back further. */
export function* reviveTask(draft: Draft, task: Task, wanted: Stage = stageOf(task)): Rule {
  const attempt = yield* attemptOf(draft, task);
  const lastRefusal = refusalsIn(yield* verdictsOn(draft, attempt.id)).at(-1);
  const wasRefused = lastRefusal?.round === attempt.round;

  // A set-up, or a check that is red without the task, is usually mended by a commit on the target. Only a gate lane
  // sees such a commit, and only a build lane moves the work onto it.
  const failedInSetUp = task.status.state === "needs_human" && isSetUpFailure(task.status.reason.code);
  if (failedInSetUp || (wasRefused && lastRefusal.failure.systemic)) draft.changeRun({ isHeadStale: true });
  const resumeAt = failedInSetUp ? "building" : wanted;

  const wasJudged = wasRefused || stageOf(task) !== "building";
  if (resumeAt === "building" && wasJudged) draft.attempts.change(attempt, { round: attempt.round + 1 });
  yield* renewRetries(draft, [attempt.id]);
  yield* returnToPending(draft, { task, attempt }, resumeAt);
}
