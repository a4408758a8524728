import type { RunEvent } from "@laneway/client";
import { isInFlight, isWorking, runStateSchema, taskStateSchema, type RunState, type TaskState } from "@laneway/domain";

/** In milliseconds. `to` is Infinity for what still lasts. */
export interface Span {
  from: number;
  to: number;
}

export interface Spell<State> extends Span {
  state: State;
}

/** Events after which there may be tasks that were not there before. A task's arrival has no event of its own. */
const ARRIVALS = ["run.prepared", "run.planned", "run.amended"];

function enter<State>(spells: Spell<State>[], state: State, at: number): void {
  const last = spells.at(-1);
  if (last) last.to = at;
  spells.push({ state, from: at, to: Infinity });
}

/** When a run and each of its tasks were in which state, gathered from its events. */
export class History {
  lastEvent = 0;
  readonly #run: Spell<RunState>[] = [{ state: "queued", from: -Infinity, to: Infinity }];
  readonly #tasks = new Map<string, Spell<TaskState>[]>();
  readonly #arrivals: number[] = [];
  readonly #leavers = new Map<number, string[]>();

  add({ id, at, type, task }: Pick<RunEvent, "id" | "at" | "type" | "task">): void {
    this.lastEvent = id;
    const time = Date.parse(at);
    const runState = runStateSchema.options.find((state) => type === `run.${state}`);
    const taskState = taskStateSchema.options.find((state) => type === `task.${state}`);
    const endsFinalReview = runState !== undefined && this.#run.at(-1)?.state === "reviewing";
    if (ARRIVALS.includes(type) || endsFinalReview) this.#arrivals.push(time);
    if (runState) enter(this.#run, runState, time);
    if (taskState && task !== null) this.#move(task, taskState, time);
  }

  #move(task: string, state: TaskState, time: number): void {
    const spells = this.spellsOf(task);
    const wasInFlight = isInFlight(spells.at(-1)?.state ?? "pending");
    if (wasInFlight && !isInFlight(state)) this.#leavers.set(time, [...this.leaversAt(time), task]);
    enter(spells, state, time);
    this.#tasks.set(task, spells);
  }

  /** The first is always pending, since -Infinity. */
  spellsOf(task: string): Spell<TaskState>[] {
    return this.#tasks.get(task) ?? [{ state: "pending", from: -Infinity, to: Infinity }];
  }

  /** The last time before `time` at which tasks arrived. Whatever was pending at `time` was surely there since. */
  arrivalBefore(time: number): number {
    return this.#arrivals.findLast((arrival) => arrival <= time) ?? Infinity;
  }

  /** The tasks that gave up their locks and places at this instant. One decision ends them and starts the next. */
  leaversAt(time: number): string[] {
    return this.#leavers.get(time) ?? [];
  }

  /** Whenever the run as a whole stood still. */
  get stops(): Spell<RunState>[] {
    return this.#run.filter(({ state }) => !isWorking(state));
  }
}
