import type { Reason } from "../refusal.ts";
import type { Draft } from "../run/draft.ts";
import type { Task } from "../run/records.ts";
import type { Stage } from "../states.ts";

/** The task keeps its locks and its place. */
export function moveOn(draft: Draft, task: Task, stage: Stage): void {
  draft.changeTask(task, { state: stage, stage, reason: null });
}

/** The task gives up its locks and its place, keeps its work, and holds back its dependents. */
export function parkTask(draft: Draft, task: Task, reason: Reason, resumeAt: Stage = task.stage): void {
  draft.changeTask(task, { state: "needs_human", stage: resumeAt, reason, replanFor: null });
}

/** The task takes its locks anew. Others may land meanwhile, so its next builder starts from the target's head. */
export function returnToPending(draft: Draft, task: Task, resumeAt: Stage = task.stage): void {
  draft.changeTask(task, { state: "pending", stage: resumeAt, queue: "", stale: true });
}
