import { stopLane } from "../lanes/stop-lane.ts";
import type { Draft } from "../run/draft.ts";
import type { Run, Task } from "../run/records.ts";
import type { Rule } from "../run/rule.ts";
import { isFinished, type TaskOutcome } from "../states.ts";

const PART_SUMMARY_CHARS = 2000;

export function* finishTask(draft: Draft, task: Task, outcome: TaskOutcome): Rule {
  draft.changeTask(task, { state: "done", outcome, reason: null, skip: null, endedAt: draft.now });
  for (const dependent of yield* draft.tasks(task.dependents)) {
    if (isFinished(dependent.state)) continue;
    draft.changeTask(dependent, { openDependencies: dependent.openDependencies - 1 });
    if (dependent.state === "expanded" && dependent.openDependencies === 0 && dependent.skip === null)
      yield* finishSplit(draft, dependent);
  }
}

/** Its dependents are told what its parts did. */
export function* finishSplit(draft: Draft, task: Task): Rule {
  const parts = yield* draft.tasks(task.parts);
  const accounts = parts.map(
    ({ id, outcome, summary }) => `${id} (${outcome})${summary ? `: ${summary.slice(0, PART_SUMMARY_CHARS)}` : ""}`,
  );
  draft.changeTask(task, { summary: accounts.join("\n") });
  yield* finishTask(draft, task, "split");
}

export function isInCandidate({ candidate }: Run, task: Task): boolean {
  return candidate?.landings.some((landing) => landing.task === task.id) ?? false;
}

/** A skip waits for the task's lane to save its work, for the answer to a push that may land it, and for its parts. */
function mustWait(run: Run, task: Task): boolean {
  return task.lane !== null || isInCandidate(run, task) || (task.state === "expanded" && task.openDependencies > 0);
}

export function* finishSkips(draft: Draft): Rule {
  const skipped = draft.knownTasks.filter((task) => task.skip !== null);
  // The loop appends to the list, so that a long chain of dependents needs no recursion.
  for (const task of skipped) {
    const lane = task.lane === null ? undefined : yield* draft.lane(task.lane);
    if (lane) yield* stopLane(draft, lane);
    if (isFinished(task.state) || mustWait(draft.run, task)) continue;
    for (const dependent of yield* draft.tasks(task.skip === "with_dependents" ? task.dependents : [])) {
      if (isFinished(dependent.state) || dependent.skip !== null) continue;
      draft.changeTask(dependent, { skip: "with_dependents" });
      skipped.push(dependent);
    }
    yield* finishTask(draft, task, "skipped");
    for (const dependent of yield* draft.tasks(task.dependents)) {
      if (dependent.state === "expanded" && dependent.skip !== null) skipped.push(dependent);
    }
  }
}
