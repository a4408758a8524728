import { Draft } from "../../draft/draft.ts";
import type { Reason } from "../../records/reason.ts";
import { isInFlight, shownStateOfTask } from "../../records/states.ts";
import { isReady, outcomeOf, type Task, type TaskStatus } from "../../records/task.ts";
import { addToTally } from "../tally.ts";

// Every change to a task goes through these, which keep the run's tally true and say what is to be looked at again.

function countTask(draft: Draft, task: Task, sign: 1 | -1): void {
  const { state } = task.status;
  const countIf = (holds: boolean): number => (holds ? sign : 0);
  addToTally(draft, {
    tasks: sign,
    ready: countIf(isReady(task)),
    inFlight: countIf(isInFlight(state)),
    landing: countIf(state === "landing"),
    parked: countIf(state === "needs_human"),
    done: countIf(state === "done"),
  });
}

function changeCounted(draft: Draft, task: Task, patch: Partial<Task>): void {
  countTask(draft, task, -1);
  draft.tasks.change(task, patch);
  countTask(draft, task, 1);
}

export function addTask(draft: Draft, task: Task): void {
  draft.tasks.add(task);
  draft.newsworthy.add(task);
  countTask(draft, task, 1);
}

export function changeTask(draft: Draft, task: Task, patch: Partial<Omit<Task, "status">>): void {
  changeCounted(draft, task, patch);
  if (task.skip !== null) draft.toRevisit.add(task);
}

/** A change of state becomes an event, which carries `why`. */
export function setTaskStatus(draft: Draft, task: Task, status: TaskStatus, why: Reason | null = null): void {
  const before = task.status.state;
  // A panel sits on one visit of the task to its review, and no longer.
  const panel = task.panel && { ...task.panel, sitsAfter: null };
  changeCounted(draft, task, { status, panel });
  draft.toRevisit.add(task);
  if (status.state === before) return;
  if (!isInFlight(before) || !isInFlight(status.state)) draft.newsworthy.add(task);
  draft.emit(`task.${shownStateOfTask(status.state)}`, {
    task: task.id,
    code: outcomeOf(task) ?? why?.code,
    message: why?.message,
  });
}
