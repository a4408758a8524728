import type { Check } from "../plan/schema.ts";
import type { Contender } from "../scheduling/start-round.ts";
import type { Lane, Task, TaskOutline, Urgency } from "./records.ts";
import type { Lesson, PastFinding } from "../lessons/lesson.ts";

type Answer<T> = T | Promise<T>;

export interface ReadyScan {
  after: Urgency | null;
  skipQueues: readonly string[];
  limit: number;
}

/** The stored state of one run, as it was when the decision began. Postgres answers this, or a map in memory. */
export interface RunSource {
  tasks(ids: readonly string[]): Answer<Task[]>;
  tasksInFlight(): Answer<Task[]>;
  /** Only for decisions that change every task. */
  everyTask(): Answer<Task[]>;
  holders(): Answer<Contender[]>;
  /** Most urgent first. */
  readyTasks(scan: ReadyScan): Answer<Task[]>;
  /** Each distinct check of the tasks that landed after the given landing, with the last landing that had it. */
  checksLandedAfter(landing: number): Answer<{ check: Check; landing: number }[]>;
  /** Tasks in the plan's order, from a position on. */
  outline(from: number, limit: number): Answer<TaskOutline[]>;
  lane(id: string): Answer<Lane | undefined>;
  liveLanes(): Answer<Lane[]>;
  /** These three concern the run's repository. The strongest lessons and the newest findings come first. */
  lessons(): Answer<Lesson[]>;
  pastFindings(limit: number): Answer<PastFinding[]>;
  curationsInLastDay(): Answer<number>;
}

/**
 * A rule is a pure function that says what it needs to read by yielding the question. It does no I/O and has no
 * clock, so the store and the simulation run the very same code, and neither loads more than the decision needs.
 */
export type Rule<T = void> = Generator<(source: RunSource) => unknown, T, unknown>;

export function* read<T>(question: (source: RunSource) => Answer<T>): Rule<T> {
  return (yield question) as T;
}
