import { Refusal } from "../refusal.ts";
import { advance } from "../run/advance.ts";
import type { Draft } from "../run/draft.ts";
import type { Task } from "../run/records.ts";
import type { Rule } from "../run/rule.ts";
import { enqueue } from "../run/run-queue.ts";
import { isFinished, type Stage } from "../states.ts";
import { NOTHING_SPENT, respecify } from "../tasks/add-tasks.ts";
import { returnToPending } from "../tasks/move-task.ts";
import { requireOpen, wrongState } from "./guards.ts";
import type { RetryRequest, SkipRequest } from "./requests.ts";

/** Gives a parked task fresh budgets. It resumes where it stopped, unless it is told to go back further. */
export function revive(draft: Draft, task: Task, resumeAt: Stage = task.stage): void {
  const wasJudged = task.feedback.at(-1)?.round === task.round || task.stage !== "building";
  const round = resumeAt === "building" && wasJudged ? task.round + 1 : task.round;
  draft.changeTask(task, { spent: NOTHING_SPENT, limitedSince: null, round });
  returnToPending(draft, task, resumeAt);
}

/** A person has dealt with something, so a run that was waiting for one gets another turn. */
export function* carryOn(draft: Draft): Rule {
  if (draft.run.state === "needs_human") enqueue(draft);
  yield* advance(draft);
}

function stageForRetry(task: Task, { note, prompt, scope }: RetryRequest): Stage {
  if (note !== undefined || prompt !== undefined || scope !== undefined) return "building";
  // Only an approval lets a parked task land: a bare retry has it judged again.
  return task.stage === "landing" ? "reviewing" : task.stage;
}

export function* retryTask(draft: Draft, id: string, request: RetryRequest): Rule {
  requireOpen(draft.run);
  const task = yield* draft.task(id);
  if (task.state !== "needs_human") throw wrongState(task, "Only a task that needs a person can be retried.");

  const { note, prompt = task.spec.prompt, scope = task.spec.scope, checks = task.spec.checks } = request;
  draft.emit("task.retried", { task: id, message: note });
  respecify(
    draft,
    task,
    { ...task.spec, prompt, scope, checks },
    { notes: note === undefined ? task.notes : [...task.notes, note] },
  );
  revive(draft, task, stageForRetry(task, request));
  yield* carryOn(draft);
}

export function* approveTask(draft: Draft, id: string, commit: string): Rule {
  requireOpen(draft.run);
  const task = yield* draft.task(id);
  if (commit === task.approvedWork && commit === task.work) return;
  if (task.state !== "needs_human" || task.reason?.code !== "approval.required") {
    throw wrongState(task, "Only a critical task that has passed review needs an approval.");
  }
  if (commit !== task.work) {
    throw new Refusal("conflict", {
      code: "work.changed",
      message: `The commit that waits for approval is ${task.work}.`,
      action: `Read it with: laneway diff ${task.runId} ${id}, and approve that commit.`,
    });
  }
  draft.emit("task.approved", { task: id, message: commit });
  draft.changeTask(task, { approvedWork: commit, reason: null });
  returnToPending(draft, task);
  yield* carryOn(draft);
}

export function* skipTask(draft: Draft, id: string, { dependents }: SkipRequest): Rule {
  requireOpen(draft.run);
  const task = yield* draft.task(id);
  if (isFinished(task.state)) throw wrongState(task, "A finished task cannot be skipped.");
  const waiting = (yield* draft.tasks(task.dependents)).filter(
    (other) => !isFinished(other.state) && other.id !== task.parent,
  );
  if (dependents === undefined && waiting.length > 0) {
    throw new Refusal("invalid", {
      code: "request.invalid",
      message: `Other tasks depend on ${id}, such as ${waiting[0]?.id}.`,
      action: 'Say what becomes of them: set dependents (--dependents) to "run" or "skip".',
    });
  }
  draft.emit("task.skipping", { task: id });
  const skipped = [task];
  for (const each of skipped) {
    if (!isFinished(each.state)) draft.changeTask(each, { skip: dependents === "skip" ? "with_dependents" : "alone" });
    skipped.push(...(yield* draft.tasks(each.parts)));
  }
  yield* carryOn(draft);
}
