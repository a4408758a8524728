import { workOfLane } from "../draft/owner-queries.ts";
import { read } from "../draft/rule.ts";
import { attemptFailed } from "../rules/tasks/attempt-failed.ts";
import { finishTask } from "../rules/tasks/finish-task.ts";
import { dependenciesOf, briefRun } from "./briefs.ts";
import type { LaneKindRules } from "./lane-kind.ts";

/** An agent reads the repository, and answers a task's question. */
export const adviseLane: LaneKindRules<"advise"> = {
  station: "build",

  *assign(draft, lane, basics) {
    const { task } = yield* workOfLane(draft, lane);
    return {
      ...(yield* briefRun(draft, lane, basics)),
      kind: "advise",
      task: task.spec,
      notes: [...task.notes],
      dependencies: yield* read(dependenciesOf(task)),
    };
  },

  onSuccess: {
    *answered(draft, lane, result) {
      const { task, attempt } = yield* workOfLane(draft, lane);
      const { text, ...answer } = result.answer;
      draft.attempts.change(attempt, { summary: text, answer });
      yield* finishTask(draft, task, { outcome: "answered" });
    },
  },

  onFailure: attemptFailed,
};
