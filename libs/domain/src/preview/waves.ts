import { footprintOfTask } from "../plan/footprint.ts";
import type { Plan } from "../plan/schema.ts";
import type { TaskSpec } from "../plan/task-schema.ts";
import { Refusal } from "../refusal.ts";
import { StartRound, type Contender, type Obstacle } from "../scope/start-round.ts";
import { Heap } from "./heap.ts";

/** Only thousands of different globs that all overlap one another come near this: no queue can be skipped then. */
export const MAX_OFFERS = 1_000_000;
const NEVER_OFFERED = "";

export interface WaveTask extends Contender {
  readonly spec: TaskSpec;
  /** Its place in the order of urgency. */
  readonly rank: number;
  readonly dependents: WaveTask[];
  openDependencies: number;
  /** The first wave that its dependencies allow. */
  readyAt: number;
}

export interface Wave {
  started: WaveTask[];
  /** The first task that had to wait, and so reserved its scope. */
  reservation: { task: WaveTask; obstacle: Obstacle } | null;
}

/** Ready tasks, filed by what they last waited for, so that a round can pass over a whole queue unread. */
class ReadyTasks {
  private readonly queues = new Map<string, Heap<WaveTask>>();
  private offers = 0;

  get isEmpty(): boolean {
    return this.queues.size === 0;
  }

  add(task: WaveTask, name = NEVER_OFFERED): void {
    const queue = this.queues.get(name) ?? new Heap<WaveTask>(({ rank }) => rank);
    this.queues.set(name, queue);
    queue.push(task);
  }

  /** Has the same outcome as offering every ready task in order of rank. */
  startWave(): Wave {
    const round = new StartRound([], Infinity);
    const wave: Wave = { started: [], reservation: null };
    const waiting: [WaveTask, Obstacle][] = [];
    const fronts = new Heap<[string, Heap<WaveTask>]>(([, queue]) => queue.lowestRank);
    for (const front of this.queues) fronts.push(front);

    for (let front = fronts.pop(); front; front = fronts.pop()) {
      const [name, queue] = front;
      const task = round.skippable.has(name) ? undefined : queue.pop();
      if (!task) continue;
      if (++this.offers > MAX_OFFERS) throw tooEntangled();
      const obstacle = round.offer(task);
      if (obstacle) {
        wave.reservation ??= { task, obstacle };
        waiting.push([task, obstacle]);
      } else wave.started.push(task);
      if (queue.lowestRank === Infinity) this.queues.delete(name);
      else fronts.push(front);
    }

    for (const [task, obstacle] of waiting) this.add(task, obstacle.queue);
    return wave;
  }
}

function tooEntangled(): Refusal {
  return new Refusal("too_large", {
    code: "plan.invalid",
    message: "Too many different scopes overlap one another for the plan to be previewed.",
    action: "Name folders in place of a leading **, or list the paths that the tasks have in common under shared.",
  });
}

function tasksOf(plan: Plan): WaveTask[] {
  // The sort is stable, so tasks of one priority keep their order in the plan.
  const tasks = plan.tasks
    .toSorted((a, b) => a.priority - b.priority)
    .map((spec, rank): WaveTask => ({
      id: spec.id,
      footprint: footprintOfTask(spec, plan),
      spec,
      rank,
      dependents: [],
      openDependencies: spec.depends_on.length,
      readyAt: 0,
    }));
  const byId = new Map(tasks.map((task) => [task.id, task]));
  for (const task of tasks) for (const id of task.spec.depends_on) byId.get(id)?.dependents.push(task);
  return tasks;
}

/** What the scheduling rule does with a plan whose tasks all take equally long, given places for all of them. */
export function wavesOf(plan: Plan): Wave[] {
  const ready = new ReadyTasks();
  for (const task of tasksOf(plan)) if (task.openDependencies === 0) ready.add(task);
  const waves: Wave[] = [];
  while (!ready.isEmpty) {
    const wave = ready.startWave();
    waves.push(wave);
    for (const dependent of wave.started.flatMap((task) => task.dependents)) {
      if (--dependent.openDependencies > 0) continue;
      dependent.readyAt = waves.length;
      ready.add(dependent);
    }
  }
  return waves;
}
