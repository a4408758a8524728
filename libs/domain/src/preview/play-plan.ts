import { known } from "../known.ts";
import { footprintOfTask } from "../plan/footprint.ts";
import { traitsOf } from "../plan/mode.ts";
import type { Plan } from "../plan/schema.ts";
import type { TaskSpec } from "../plan/task-schema.ts";
import type { ChainTask, Flight, Release } from "./critical-chain.ts";
import { Heap } from "./heap.ts";
import type { Assumptions } from "./preview.ts";
import { StartQueue, type QueuedTask } from "./start-queue.ts";
import { lengthOf, phasesOf } from "./task-phases.ts";
import { MAX_OFFERS } from "./waves.ts";

interface PlayedTask extends ChainTask, QueuedTask {
  readonly spec: TaskSpec;
  readonly dependents: PlayedTask[];
  openDependencies: number;
}

/** `release` lets dependents and other holders of the scope start, and `end` gives up the place. */
interface Happening {
  at: number;
  what: (typeof STEPS)[number];
  task: PlayedTask;
  flight: Flight;
}

const STEPS = ["release", "end"] as const;

const isGroup = ({ spec }: PlayedTask): boolean => traitsOf(spec).work === "group";

function tasksOf(plan: Plan): PlayedTask[] {
  // The sort is stable, so tasks of one priority keep their order in the plan.
  const tasks = plan.tasks
    .toSorted((a, b) => a.priority - b.priority)
    .map((spec, rank): PlayedTask => ({
      id: spec.id,
      dependsOn: spec.depends_on,
      locks: footprintOfTask(spec, plan).locks,
      spec,
      rank,
      dependents: [],
      openDependencies: spec.depends_on.length,
    }));
  const byId = new Map(tasks.map((task) => [task.id, task]));
  for (const task of tasks) for (const id of task.dependsOn) byId.get(id)?.dependents.push(task);
  return tasks;
}

/**
 * When each task would be in flight under the plan's `parallel`, from time 0, if every task were accepted at once and
 * no lane had to wait for a worker. Null when too many scopes overlap one another to work that out quickly.
 */
export function playPlan(plan: Plan, assumed: Assumptions): { flights: Flight[]; releases: Release[] } | null {
  const flights: Flight[] = [];
  const releases: Release[] = [];
  const queue = new StartQueue<PlayedTask>();
  const agenda = new Heap<Happening>(({ at }) => at);
  let places = plan.parallel;

  function start(task: PlayedTask, from: number): void {
    const { work, landing } = phasesOf(task.spec, plan, assumed);
    const acceptedAt = from + lengthOf(work);
    const flight: Flight = { task, from, to: acceptedAt + lengthOf(landing), pendingSince: 0, previous: null };
    places -= 1;
    flights.push(flight);
    // Accepted work is built on at once only where the plan's checks would catch a bad combination.
    const isBuiltOn = plan.checks.length > 0 && !task.spec.lands_first;
    agenda.push({ at: isBuiltOn ? acceptedAt : flight.to, what: "release", task, flight });
    agenda.push({ at: flight.to, what: "end", task, flight });
  }

  function happen({ at, what, task, flight }: Happening): void {
    releases.push({ at, task: task.id, locks: task.locks, flight });
    if (what === "release") queue.release(task);
    else if (flight.task === task) places += 1;
    // A group with parts takes no place. It is done, in the same instant, when the last of its parts has ended.
    for (const dependent of task.dependents) {
      if (isGroup(dependent) !== (what === "end") || --dependent.openDependencies > 0) continue;
      if (isGroup(dependent)) for (const next of STEPS) agenda.push({ at, what: next, task: dependent, flight });
      else queue.add(dependent);
    }
  }

  for (const task of tasksOf(plan)) if (task.openDependencies === 0) queue.add(task);
  for (let now = 0; now !== Infinity; now = agenda.lowestRank) {
    while (agenda.lowestRank === now) happen(known(agenda.pop(), "the next happening"));
    for (const task of queue.start(places)) start(task, now);
    if (queue.offers > MAX_OFFERS) return null;
  }
  return { flights, releases };
}
