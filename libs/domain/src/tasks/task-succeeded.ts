import type { ResultOf } from "../lanes/results.ts";
import type { Draft } from "../run/draft.ts";
import type { Task } from "../run/records.ts";
import { moveOn, parkTask } from "./move-task.ts";
import type { Rule } from "../run/rule.ts";
import { finishTask } from "./finish-task.ts";

export function taskBuilt(draft: Draft, task: Task, { summary, evidence }: ResultOf<"built">): void {
  // A builder that finds nothing to change has saved no commit: its work is the base itself.
  draft.changeTask(task, { work: task.work ?? task.base, summary: summary ?? task.summary, evidence });
  moveOn(draft, task, "reviewing");
}

export function taskAccepted(draft: Draft, task: Task): void {
  draft.changeTask(task, { acceptedWork: task.work });
  if (task.spec.risk !== "critical" || task.approvedWork === task.work) return moveOn(draft, task, "landing");
  const reason = {
    code: "approval.required",
    message: `Commit ${task.work} has passed review. The task is critical, so a person must approve it.`,
    action: `Read it with: laneway diff ${task.runId} ${task.id}. Then: laneway approve ${task.runId} ${task.id} --commit ${task.work}`,
  };
  parkTask(draft, task, reason, "landing");
}

export function* taskAnswered(draft: Draft, task: Task, { answer: { text, ...answer } }: ResultOf<"answered">): Rule {
  draft.changeTask(task, { summary: text, answer });
  yield* finishTask(draft, task, "answered");
}
