import { workOfLane } from "../draft/owner-queries.ts";
import { findTask } from "../draft/task-queries.ts";
import { dutyFailed } from "../rules/duties/duty-failed.ts";
import { finishDuty } from "../rules/duties/next-duty.ts";
import { replanTask } from "../rules/growth/grow-task.ts";
import { addPlannedTasks } from "../rules/growth/plan-goal.ts";
import { lessonsFor } from "../rules/lessons/relevant.ts";
import { attemptFailed } from "../rules/tasks/attempt-failed.ts";
import { briefRun, feedbackOn, outlineOfRun } from "./briefs.ts";
import type { LaneKindRules } from "./lane-kind.ts";

/** An agent writes tasks: for the run, as its duty, or in place of one task that its builder has given up on. */
export const planLane: LaneKindRules<"plan"> = {
  station: "build",

  *assign(draft, lane, basics) {
    const task = lane.task === null ? undefined : yield* findTask(draft, lane.task);
    return {
      ...(yield* briefRun(draft, lane, basics)),
      kind: "plan",
      outline: yield* outlineOfRun(),
      lessons: yield* lessonsFor(draft, "plan", task?.spec.scope ?? ["**"]),
      feedback: yield* feedbackOn(draft, task?.attempt ?? null),
      replan: task?.replan.state === "due" ? { task: task.spec, gaveUpOn: task.replan.gaveUpOn } : null,
    };
  },

  onSuccess: {
    *planned(draft, lane, { tasks }) {
      if (lane.task === null) {
        const failure = yield* addPlannedTasks(draft, tasks);
        if (failure === null) yield* finishDuty(draft, "plan");
        return failure;
      }
      const work = yield* workOfLane(draft, lane);
      // A task that a person has skipped meanwhile must not leave new work behind.
      return work.task.skip === null ? yield* replanTask(draft, work, tasks) : null;
    },
  },

  onFailure(draft, lane, setback) {
    return lane.task === null ? dutyFailed(draft, lane, setback) : attemptFailed(draft, lane, setback);
  },
};
