import type { TaskReport } from "@laneway/client";
import { isFinished, isInFlight } from "@laneway/domain";

/** Beyond these, a graph is neither quick to lay out nor of use to read. */
export const MOST_NODES = 100;
export const MOST_EDGES = 250;

export type GraphTask = Pick<TaskReport, "id" | "state" | "depends_on" | "parent">;

/** `to` waits for `from`. */
export interface Edge {
  from: string;
  to: string;
}

/** A task waits for its dependencies, and one that was split also for its parts. */
export function edgesAmong(tasks: GraphTask[]): Edge[] {
  const ids = new Set(tasks.map(({ id }) => id));
  return tasks
    .flatMap(({ id, depends_on, parent }) => [
      ...depends_on.map((from) => ({ from, to: id })),
      ...(parent === null ? [] : [{ from: id, to: parent }]),
    ])
    .filter(({ from, to }) => ids.has(from) && ids.has(to));
}

/** The tasks to draw, in the plan's order: all, or else those that are parked or at work, their neighbours, and what is next. */
export function inFocus<Task extends GraphTask>(tasks: Task[]): Task[] {
  const live = tasks.filter(({ state }) => state === "needs_human" || isInFlight(state));
  const liveIds = new Set(live.map(({ id }) => id));
  const needed = new Set(live.flatMap((task) => task.depends_on));

  function rank({ id, state, depends_on }: Task): number {
    if (liveIds.has(id)) return state === "needs_human" ? 0 : 1;
    if (needed.has(id) || depends_on.some((each) => liveIds.has(each))) return 2;
    return isFinished(state) ? 4 : 3;
  }

  const ranked = tasks.map((task) => ({ task, rank: rank(task) })).toSorted((a, b) => a.rank - b.rank);
  const chosen = ranked.slice(0, MOST_NODES).map(({ task }) => task);
  while (edgesAmong(chosen).length > MOST_EDGES) chosen.pop();
  const kept = new Set(chosen);
  return tasks.filter((task) => kept.has(task));
}
