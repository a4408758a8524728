import type { Notices } from "../lanes/messages.ts";
import type { Lesson } from "../lessons/lesson.ts";
import type { RunEvent } from "../records/event.ts";
import type { Finding } from "../records/finding.ts";
import { Refusal } from "../refusal.ts";
import type { Contender } from "../scheduling/start-round.ts";
import { isInFlight, isWorking } from "../states.ts";
import { isReady, type AgentHold, type Lane, type Run, type Tally, type Task } from "./records.ts";
import { read, type ReadyScan, type Rule } from "./rule.ts";

/** What a decision adds to its repository's lessons. `seen` and `used` are ids of past findings. */
export interface Learning {
  findings: Finding[];
  seen: number[];
  used: number[];
  lessons: Lesson[];
}

/** The next state, as the records that changed, with its events. */
export interface Decision {
  run: Run;
  tasks: Task[];
  lanes: Lane[];
  holds: AgentHold[];
  learning: Learning;
  events: RunEvent[];
  notices: Notices;
}

type EventDetails = Partial<Pick<RunEvent, "task" | "lane" | "kind" | "code" | "message">>;

export function taskNotFound(run: string, task: string): Refusal {
  const message = `Run ${run} has no task ${JSON.stringify(task)}.`;
  return new Refusal("not_found", {
    code: "task.not_found",
    message,
    action: `See its tasks with: laneway status ${run}`,
  });
}

function tallyOf(task: Task): Omit<Tally, "liveLanes"> {
  return {
    tasks: 1,
    ready: Number(isReady(task)),
    inFlight: Number(isInFlight(task.state)),
    parked: Number(task.state === "needs_human"),
    done: Number(task.state === "done"),
  };
}

/**
 * One decision in the making. It holds its own copy of each record that the rules have read, so a record that a
 * rule holds always shows the changes made since. Every change of state becomes an event.
 */
export class Draft {
  readonly run: Run;
  readonly now: Date;
  readonly learning: Learning = { findings: [], seen: [], used: [], lessons: [] };
  readonly #actor: string;
  readonly #stateBefore: Run["state"];
  readonly #tasks = new Map<string, Task>();
  readonly #lanes = new Map<string, Lane>();
  readonly #changedTasks = new Set<Task>();
  readonly #news = new Set<Task>();
  readonly #changedLanes = new Set<Lane>();
  readonly #holds: AgentHold[] = [];
  readonly #events: RunEvent[] = [];
  #runChanged = false;

  constructor(run: Run, now: Date, actor: string) {
    this.run = { ...run };
    this.now = now;
    this.#actor = actor;
    this.#stateBefore = run.state;
  }

  /** For a lane that the caller has read already, under the run's lock. */
  know(lane: Lane): void {
    adopt(this.#lanes, [lane]);
  }

  /** The tasks that this decision has read or made. */
  get knownTasks(): Task[] {
    return [...this.#tasks.values()];
  }

  *tasks(ids: readonly string[]): Rule<Task[]> {
    const missing = ids.filter((id) => !this.#tasks.has(id));
    if (missing.length > 0) adopt(this.#tasks, yield* read((source) => source.tasks(missing)));
    return ids.flatMap((id) => this.#tasks.get(id) ?? []);
  }

  *task(id: string): Rule<Task> {
    const [task] = yield* this.tasks([id]);
    if (task) return task;
    throw taskNotFound(this.run.id, id);
  }

  *everyTask(): Rule<Task[]> {
    adopt(this.#tasks, yield* read((source) => source.everyTask()));
    return this.knownTasks;
  }

  *tasksInFlight(): Rule<Task[]> {
    adopt(this.#tasks, yield* read((source) => source.tasksInFlight()));
    return this.knownTasks.filter((task) => isInFlight(task.state));
  }

  /** The stored answer, whose tasks this decision may have changed since. */
  *storedReadyTasks(scan: ReadyScan): Rule<Task[]> {
    const stored = yield* read((source) => source.readyTasks(scan));
    adopt(this.#tasks, stored);
    return stored;
  }

  *holders(): Rule<Contender[]> {
    const known = this.knownTasks.filter((task) => isInFlight(task.state));
    const stored = known.length === this.run.tally.inFlight ? [] : yield* read((source) => source.holders());
    // The order in which a store answers must not reach a decision.
    return [...stored.filter(({ id }) => !this.#tasks.has(id)), ...known].toSorted((a, b) => (a.id < b.id ? -1 : 1));
  }

  *lane(id: string): Rule<Lane | undefined> {
    const stored = this.#lanes.has(id) ? undefined : yield* read((source) => source.lane(id));
    if (stored) this.know(stored);
    return this.#lanes.get(id);
  }

  *liveLanes(): Rule<Lane[]> {
    if (this.run.tally.liveLanes > 0) adopt(this.#lanes, yield* read((source) => source.liveLanes()));
    return [...this.#lanes.values()].filter((lane) => lane.state !== "ended").toSorted((a, b) => a.number - b.number);
  }

  changeRun(patch: Partial<Run>): void {
    const { state } = this.run;
    Object.assign(this.run, patch);
    this.#runChanged = true;
    if (this.run.state === state) return;
    this.emit(`run.${this.run.state}`, { code: this.run.reason?.code, message: this.run.reason?.message });
  }

  addTask(task: Task): void {
    this.#tasks.set(task.id, task);
    this.#changedTasks.add(task);
    this.#news.add(task);
    this.#count(tallyOf(task), 1);
  }

  changeTask(task: Task, patch: Partial<Task>): void {
    const { state } = task;
    this.#count(tallyOf(task), -1);
    Object.assign(task, patch);
    this.#count(tallyOf(task), 1);
    this.#changedTasks.add(task);
    if (task.state === state) return;
    if (!isInFlight(state) || !isInFlight(task.state)) this.#news.add(task);
    const others = this.run.landingQueue.filter((id) => id !== task.id);
    this.changeRun({ landingQueue: task.state === "landing" ? [...others, task.id] : others });
    const code = task.outcome ?? task.reason?.code;
    this.emit(`task.${task.state}`, { task: task.id, code, message: task.reason?.message });
  }

  /** The tasks that have been added, or have started or stopped, since this was last asked. */
  takeNews(): Task[] {
    const news = [...this.#news];
    this.#news.clear();
    return news;
  }

  addLane(lane: Lane): void {
    this.#lanes.set(lane.id, lane);
    this.#changedLanes.add(lane);
    this.#count({ liveLanes: 1 }, 1);
  }

  changeLane(lane: Lane, patch: Partial<Lane>): void {
    const { state } = lane;
    Object.assign(lane, patch);
    this.#changedLanes.add(lane);
    if (lane.state === state) return;
    const started = Number(lane.state === "claimed") - Number(state === "claimed");
    this.changeRun({ lanesRunning: this.run.lanesRunning + started });
    if (lane.state === "ended") this.#count({ liveLanes: 1 }, -1);
    const message = lane.result && "message" in lane.result ? lane.result.message : null;
    this.emit(`lane.${lane.state}`, {
      task: lane.task,
      lane: lane.id,
      kind: lane.kind,
      code: lane.result?.code,
      message,
    });
  }

  holdAgent(hold: AgentHold): void {
    this.#holds.push(hold);
  }

  emit(type: string, { task = null, lane = null, kind = null, code = null, message = null }: EventDetails = {}): void {
    this.changeRun({ lastEvent: this.run.lastEvent + 1 });
    const at = this.now.toISOString();
    this.#events.push({ id: this.run.lastEvent, at, type, actor: this.#actor, task, lane, kind, code, message });
  }

  /** Null when nothing has changed. */
  decision(): Decision | null {
    if (!this.#runChanged && this.#changedLanes.size === 0) return null;
    const lanes = [...this.#changedLanes];
    const { id, pool, state } = this.run;
    const startable = new Set(lanes.filter((lane) => lane.state === "startable").map((lane) => lane.kind));
    const stops = lanes.filter((lane) => lane.state === "claimed" && lane.stopRequested);
    const notices: Notices = {
      run: id,
      startable: [...startable].map((kind) => ({ pool, kind })),
      stops: stops.map((lane) => ({ pool, kind: lane.kind, lane: lane.id })),
      queueChanged: state === "queued" || (isWorking(this.#stateBefore) && !isWorking(state)),
    };
    return {
      run: this.run,
      tasks: [...this.#changedTasks],
      lanes,
      holds: this.#holds,
      learning: this.learning,
      events: this.#events,
      notices,
    };
  }

  #count(counts: Partial<Tally>, sign: 1 | -1): void {
    const tally = { ...this.run.tally };
    for (const [name, count] of Object.entries(counts)) tally[name as keyof Tally] += sign * count;
    this.changeRun({ tally });
  }
}

function adopt<Row extends { id: string }>(known: Map<string, Row>, rows: readonly Row[]): void {
  for (const row of rows) if (!known.has(row.id)) known.set(row.id, { ...row });
}
