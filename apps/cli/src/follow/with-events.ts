import type { Report, TaskReport } from "@laneway/api";
import { isInFlight, taskStateSchema, type RunEvent } from "@laneway/domain";

/** `report` with the task states that later events tell of, so that a view need not wait for the next report. */
export function withEvents(report: Report, events: RunEvent[]): Report {
  const byId = new Map(report.tasks.map((task) => [task.id, task]));
  for (const { id, type, task: name, at } of events) {
    const task = name === null ? undefined : byId.get(name);
    const state = taskStateSchema.options.find((each) => type === `task.${each}`);
    if (!task || !state || id <= report.last_event) continue;
    byId.set(task.id, { ...task, state, reason: null, started_at: task.started_at ?? at });
  }
  const tasks = [...byId.values()];
  const count = (holds: (task: TaskReport) => boolean): number => tasks.filter(holds).length;
  const progress = {
    total: tasks.length,
    done: count(({ state }) => state === "done"),
    in_flight: count(({ state }) => isInFlight(state)),
    needs_human: count(({ state }) => state === "needs_human"),
  };
  return { ...report, tasks, progress };
}
