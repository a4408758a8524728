import type { ResultOf } from "../lanes/results.ts";
import type { Draft } from "../run/draft.ts";
import type { Task } from "../run/records.ts";
import { moveOn, parkTask } from "./move-task.ts";
import type { Rule } from "../run/rule.ts";
import { finishTask } from "./finish-task.ts";
import { asksReviewAgent } from "../lanes/open-lane.ts";

const REVIEW_CHARS = 2000;

export function taskBuilt(draft: Draft, task: Task, { summary, evidence }: ResultOf<"built">): void {
  // A builder that finds nothing to change has saved no commit: its work is the base itself.
  draft.changeTask(task, { work: task.work ?? task.base, summary: summary ?? task.summary, evidence });
  moveOn(draft, task, "reviewing");
}

export function taskAccepted(draft: Draft, task: Task, { summary }: ResultOf<"accepted">): void {
  const verdict = asksReviewAgent(task.spec.risk, task.evidence) ? "Accepted." : "Judged by its checks alone.";
  draft.changeTask(task, { acceptedWork: task.work, review: summary?.slice(0, REVIEW_CHARS) || verdict });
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

export function* taskUpToDate(draft: Draft, task: Task): Rule {
  draft.changeTask(task, { summary: `The target holds all of ${draft.run.base} already.` });
  yield* finishTask(draft, task, "unchanged");
}

/** A task that is not shown to be done goes on to its builder. */
export function* taskTriaged(draft: Draft, task: Task, { triage }: ResultOf<"triaged">): Rule {
  // Nothing is closed in the name of a task that a person has skipped meanwhile.
  if (task.skip !== null) return;
  draft.changeTask(task, { triage, reason: null });
  if (triage.verdict === "open" && task.spec.mode !== "triage") return;
  draft.changeTask(task, { summary: triage.verdict === "fixed" ? triage.evidence : triage.summary });
  yield* finishTask(draft, task, triage.verdict === "fixed" ? "unchanged" : "answered");
}
