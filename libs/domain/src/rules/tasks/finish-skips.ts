import { Draft } from "../../draft/draft.ts";
import { isAtWork, isBeingPushed, liveLanesOf } from "../../draft/owner-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import { findTasks } from "../../draft/task-queries.ts";
import { isFinished } from "../../records/states.ts";
import { ownersOf, type Task } from "../../records/task.ts";
import { stopLane } from "../lanes/close-lane.ts";
import { closeBeforeSkip } from "../pull-requests/settle-pull-requests.ts";
import { finishTask } from "./finish-task.ts";
import { changeTask } from "./task-status.ts";

/** Ends each skipped task that is to be looked at again, unless it still has something to wait for. */
export function* finishSkips(draft: Draft): Rule {
  // A set's loop also visits what is added meanwhile, so a long chain of dependents needs no recursion.
  for (const task of draft.toRevisit) {
    if (task.skip === null || isFinished(task.status.state)) continue;
    for (const lane of yield* liveLanesOf(draft, ownersOf(task))) yield* stopLane(draft, lane);
    if (yield* mustWait(draft, task)) {
      // Should its last part end later in this loop, that puts it back in at the end.
      draft.toRevisit.delete(task);
      continue;
    }
    if (yield* closeBeforeSkip(draft, task)) continue;
    if (task.skip === "with_dependents") yield* skipDependents(draft, task);
    yield* finishTask(draft, task, { outcome: "skipped", wasDropped: task.skip === "dropped" });
  }
}

/** A skip waits for the task's lane to save its work, for the answer to a push that may land it, and for its parts. */
function* mustWait(draft: Draft, task: Task): Rule<boolean> {
  if (task.status.state === "expanded") return task.openDependencies > 0;
  if (task.status.state === "landing") return yield* isBeingPushed(draft, task);
  return yield* isAtWork(draft, task);
}

function* skipDependents(draft: Draft, task: Task): Rule {
  for (const dependent of yield* findTasks(draft, task.dependents)) {
    if (!isFinished(dependent.status.state) && dependent.skip === null)
      changeTask(draft, dependent, { skip: "with_dependents" });
  }
}
