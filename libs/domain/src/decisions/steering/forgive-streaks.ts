import { Draft } from "../../draft/draft.ts";
import type { Rule } from "../../draft/rule.ts";
import { findTasks } from "../../draft/task-queries.ts";
import { parkingReason } from "../../records/run.ts";
import { laneKindSchema } from "../../records/states.ts";
import { reviveTask } from "../../rules/tasks/revive-task.ts";

/** Tasks that were parked by what opened the breaker were not at fault, so closing it gives them a fresh start. */
export function* forgiveStreaks(draft: Draft): Rule {
  const { errors } = draft.run.settings.breaker;
  // A graver cause may have taken the breaker's place as the run's reason since.
  const hasOpened = errors > 0 && Object.values(draft.run.streaks).some(({ failures }) => failures.length >= errors);
  if (!hasOpened && parkingReason(draft.run)?.code !== "breaker.open") return;
  // In a fixed order, since Postgres does not keep the order of an object's keys.
  const streaks = laneKindSchema.options.flatMap((kind) => draft.run.streaks[kind] ?? []);
  for (const { code, failures } of streaks) {
    const ids = failures.map(({ task }) => task);
    for (const task of yield* findTasks(draft, ids)) {
      const isParkedByIt = task.status.state === "needs_human" && task.status.reason.code === code;
      if (isParkedByIt && task.skip === null) yield* reviveTask(draft, task);
    }
  }
}
