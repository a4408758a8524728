import { workOfLane } from "../draft/owner-queries.ts";
import { findTasks } from "../draft/task-queries.ts";
import { traitsOf } from "../plan/mode.ts";
import type { Task } from "../records/task.ts";
import { setLastFailure } from "../rules/lanes/renew-retries.ts";
import { attemptFailed } from "../rules/tasks/attempt-failed.ts";
import { finishTask } from "../rules/tasks/finish-task.ts";
import { briefRun } from "./briefs.ts";
import type { LaneKindRules } from "./lane-kind.ts";

/** An agent judges whether a task is done on base already. */
export const triageLane: LaneKindRules<"triage"> = {
  station: "build",

  *assign(draft, lane, basics) {
    const { task } = yield* workOfLane(draft, lane);
    const dependents = yield* findTasks(draft, onlyTriages(task) ? [] : task.dependents);
    // A group builds nothing itself, but its own dependents may.
    const othersBuildOnIt = dependents.some(
      (other) => traitsOf(other.spec).work !== "group" || other.dependents.length > 0,
    );
    const brief = yield* briefRun(draft, lane, basics);
    return { ...brief, kind: "triage", task: task.spec, othersBuildOnIt, notes: [...task.notes] };
  },

  onSuccess: {
    *triaged(draft, lane, { triage }) {
      const { task, attempt } = yield* workOfLane(draft, lane);
      // Nothing is closed in the name of a task that a person has skipped meanwhile.
      if (task.skip !== null) return;
      draft.attempts.change(attempt, { triage });
      yield* setLastFailure(draft, attempt.id, null);

      if (triage.verdict === "fixed") {
        draft.attempts.change(attempt, { summary: triage.evidence });
        yield* finishTask(draft, task, { outcome: "unchanged", landing: null });
      } else if (onlyTriages(task)) {
        draft.attempts.change(attempt, { summary: triage.summary });
        yield* finishTask(draft, task, { outcome: "answered" });
      }
    },
  },

  onFailure: attemptFailed,
};

/** Any other task that is not shown to be done goes on to its own work. */
function onlyTriages({ spec }: Task): boolean {
  return traitsOf(spec).work === "triage";
}
