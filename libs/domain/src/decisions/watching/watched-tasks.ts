import { Draft } from "../../draft/draft.ts";
import type { Rule } from "../../draft/rule.ts";
import { findTasks } from "../../draft/task-queries.ts";
import { MAX_TASKS, type TaskSpec } from "../../plan/task-schema.ts";
import { parkingReason, type Run } from "../../records/run.ts";
import { isFinished } from "../../records/states.ts";
import { dropDuty } from "../../rules/duties/next-duty.ts";
import { renewNeeds } from "../../rules/lanes/renew-needs.ts";
import { requireApproval } from "../../rules/run/approval.ts";
import { addToTally } from "../../rules/tally.ts";
import { addTasks } from "../../rules/tasks/add-tasks.ts";
import { skipsLanded } from "../../rules/tasks/skip-landed.ts";
import { changeTask } from "../../rules/tasks/task-status.ts";
import { advance } from "../advance.ts";
import { carryOn } from "../steering/carry-on.ts";

// What a watch does to the runs that it has submitted.

/** Adds tasks that depend on none of the run's own. False if it takes no more, so that they need a run of their own. */
export function* extendRun(draft: Draft, specs: readonly TaskSpec[]): Rule<boolean> {
  const { run } = draft;
  const ids = specs.map(({ id }) => id);
  const hasRoom = run.tally.tasks + specs.length <= MAX_TASKS && (yield* findTasks(draft, ids)).length === 0;
  if (hasEnded(run) || !hasRoom) return false;

  draft.emit("run.amended", { message: `Added ${ids.join(", ")}.`.slice(0, 1000) });
  if (run.duty) yield* dropDuty(draft, run.duty);
  requireApproval(draft, specs);
  addToTally(draft, { plannedTasks: specs.length });
  yield* addTasks(draft, specs);
  if (skipsLanded(run)) draft.changeRun({ prepared: false });
  yield* renewNeeds(draft);
  yield* goOn(draft);
  return true;
}

/** Skips the task, and whatever needs it. Returns the ids of all those. */
export function* withdrawTask(draft: Draft, id: string, why: string): Rule<string[]> {
  const [task] = yield* findTasks(draft, [id]);
  if (!task || isFinished(task.status.state) || hasEnded(draft.run)) return [];
  draft.emit("task.skipping", { task: id, message: why });

  // Each loop adds to its set. Parts that a builder has split off have no issue, so nothing else would stop them.
  const ownWork = new Set([task]);
  for (const each of ownWork) {
    if (!isFinished(each.status.state)) changeTask(draft, each, { skip: "with_dependents" });
    for (const part of yield* findTasks(draft, each.parts)) if (part.spec.issue === undefined) ownWork.add(part);
  }
  const withdrawn = new Set([task]);
  for (const each of withdrawn) {
    for (const dependent of yield* findTasks(draft, each.dependents))
      if (!isFinished(dependent.status.state)) withdrawn.add(dependent);
  }

  yield* goOn(draft);
  return [...withdrawn].map((each) => each.id);
}

function hasEnded({ status, halt }: Run): boolean {
  return isFinished(status.state) || halt?.into === "cancelled";
}

/** A run that had only parked tasks left has something to do again. Any other cause still needs its person. */
function goOn(draft: Draft): Rule {
  return parkingReason(draft.run)?.code === "tasks.parked" ? carryOn(draft) : advance(draft);
}
