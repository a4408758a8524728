import { Draft } from "../../draft/draft.ts";
import { attemptOf, isAtWork } from "../../draft/owner-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import type { Remedy } from "../../records/reason.ts";
import type { Handover, Task } from "../../records/task.ts";
import { cutContestShort } from "../contest/close-contest.ts";
import { outdateLanesOfTask } from "../lanes/close-lane.ts";
import { requireCapability } from "../lanes/renew-needs.ts";
import { beginAttempt } from "./begin-attempt.ts";
import { parkTask } from "./move-task.ts";
import { changeTask } from "./task-status.ts";

/** Stops the task's lane. Once that has saved its work, `finishHandovers` passes the task on. */
export function* beginHandover(draft: Draft, task: Task, handover: Handover): Rule {
  changeTask(draft, task, { handover });
  draft.toRevisit.add(task);
  yield* outdateLanesOfTask(draft, task);
}

export function* finishHandovers(draft: Draft): Rule {
  for (const task of draft.toRevisit) {
    const { handover } = task;
    if (handover === null || (yield* isAtWork(draft, task))) continue;
    changeTask(draft, task, { handover: null });
    if (task.contest?.isOpen) yield* cutContestShort(draft, task);
    yield* handover.to === "person" ? giveToPerson(draft, task, handover.name) : startAfresh(draft, task);
  }
}

function* giveToPerson(draft: Draft, task: Task, name: string): Rule {
  if (task.attempt === null) beginAttempt(draft, task);
  draft.attempts.change(yield* attemptOf(draft, task), { handedIn: null });
  const remedy: Remedy = { type: "hand_in", task: task.id };
  parkTask(draft, task, { code: "task.taken", message: `It has been taken over by ${name}.`, remedy });
}

/** The dropped attempt keeps its rows and its refs, so its work can still be found. */
function* startAfresh(draft: Draft, task: Task): Rule {
  const dropped = yield* attemptOf(draft, task);
  const message = dropped.work && `The dropped work is commit ${dropped.work.commit}.`;
  draft.emit("task.restarted", { task: task.id, message });
  beginAttempt(draft, task, dropped);
  if (task.replan.state === "due") changeTask(draft, task, { replan: { state: "unused" } });
  yield* requireCapability(draft, "restarts");
}
