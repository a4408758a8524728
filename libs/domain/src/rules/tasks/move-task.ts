import { Draft } from "../../draft/draft.ts";
import { retriesOf, type TaskAtWork } from "../../draft/owner-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import { isPerTask } from "../../plan/forge-keys.ts";
import type { Reason } from "../../records/reason.ts";
import { isInFlight, type Stage } from "../../records/states.ts";
import type { Task, TaskStatus } from "../../records/task.ts";
import { setLastFailure } from "../lanes/renew-retries.ts";
import { changeTask, setTaskStatus } from "./task-status.ts";

/** Where the task is, or where it resumes. */
export function stageOf({ status }: Task): Stage {
  if ("resumeAt" in status) return status.resumeAt;
  if (status.state === "delivered") return "landing";
  return isInFlight(status.state) ? status.state : "building";
}

/** Puts a task that holds its locks and a place at one of the stages. To wait for a pull request, it gives them up. */
export function enterStage(draft: Draft, task: Task, stage: Stage, why: Reason | null = null): void {
  if (stage === "landing" && isPerTask(draft.run.settings))
    return setTaskStatus(draft, task, { state: "delivered" }, why);
  // Events are numbered in order, so the number of the one that tells of this puts the task last in the landing queue.
  const status: TaskStatus = stage === "landing" ? { state: stage, place: draft.run.lastEvent + 1 } : { state: stage };
  setTaskStatus(draft, task, status, why);
}

/** A lane has done its part, and the task goes on to the next stage. */
export function* moveOn(draft: Draft, { task, attempt }: TaskAtWork, stage: Stage): Rule {
  yield* setLastFailure(draft, attempt.id, null);
  enterStage(draft, task, stage);
}

/** The task gives up its locks and its place, keeps its work, and holds back its dependents. */
export function parkTask(draft: Draft, task: Task, reason: Reason, resumeAt: Stage = stageOf(task)): void {
  if (task.replan.state === "due") changeTask(draft, task, { replan: { state: "used" } });
  setTaskStatus(draft, task, { state: "needs_human", resumeAt, reason }, reason);
}

/** The task takes its locks anew. Others may land meanwhile, so its next builder starts from the target's head. */
export function* returnToPending(draft: Draft, { task, attempt }: TaskAtWork, resumeAt: Stage = stageOf(task)): Rule {
  const { lastFailure } = yield* retriesOf(draft, attempt.id);
  draft.attempts.change(attempt, { isStale: true });
  changeTask(draft, task, { queue: "" });
  setTaskStatus(draft, task, { state: "pending", resumeAt }, lastFailure);
}
