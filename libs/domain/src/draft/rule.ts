import type { Check } from "../plan/command-schemas.ts";
import type { DependencyBrief, TaskOutline } from "../protocol/briefs.ts";
import type { Attempt } from "../records/attempt.ts";
import type { SharedBudget } from "../records/budget.ts";
import type { Candidate } from "../records/candidate.ts";
import type { Delivery } from "../records/delivery.ts";
import type { AgentHold, Lane, WorkerShortage } from "../records/lane.ts";
import type { Lesson, PastFinding } from "../records/lesson.ts";
import type { AttemptId, Owner } from "../records/owner.ts";
import type { Retries } from "../records/retries.ts";
import type { TaskPullRequest } from "../records/task-pull-request.ts";
import type { Task, Urgency } from "../records/task.ts";
import type { Verdict } from "../records/verdict.ts";
import type { Holder } from "../scope/start-round.ts";

type Answer<T> = T | Promise<T>;

export interface ReadyScan {
  after: Urgency | null;
  skipQueues: readonly string[];
  limit: number;
}

/** The stored state of one run, as it was when the decision began. Postgres answers this, or a map in memory. */
export interface RunSource {
  /** Both answers, once they are there. Their questions can then share a round trip. */
  both<First, Second>(first: Answer<First>, second: Answer<Second>): Answer<[First, Second]>;

  tasks(ids: readonly string[]): Answer<Task[]>;
  tasksInFlight(): Answer<Task[]>;
  /** Only for decisions that change every task. */
  everyTask(): Answer<Task[]>;
  /** The scopes of the tasks in flight. */
  holders(): Answer<Holder[]>;
  /** Most urgent first. */
  readyTasks(scan: ReadyScan): Answer<Task[]>;
  /** The first of the tasks that wait to land. */
  landingQueue(limit: number): Answer<Task[]>;
  /** Each distinct check of the other tasks that landed after the given landing, with the last landing that had it. */
  checksLandedAfter(landing: number, except: readonly string[]): Answer<{ check: Check; landing: number }[]>;
  /** Tasks in the plan's order, from a position on. */
  outline(from: number, limit: number): Answer<TaskOutline[]>;
  /** In the order of `ids`. */
  dependencyBriefs(ids: readonly string[]): Answer<DependencyBrief[]>;

  attempts(ids: readonly AttemptId[]): Answer<Attempt[]>;
  /** Null asks for those on the whole run. */
  verdicts(attempt: AttemptId | null): Answer<Verdict[]>;
  undecidedCandidates(): Answer<Candidate[]>;
  delivery(): Answer<Delivery | undefined>;
  retries(owners: readonly Owner[]): Answer<Retries[]>;

  /** These three are asked only in a run that has `pull_request: per_task`. */
  pullRequests(tasks: readonly string[]): Answer<TaskPullRequest[]>;
  livePullRequests(): Answer<TaskPullRequest[]>;
  deliveredTasks(): Answer<Task[]>;

  lane(id: string): Answer<Lane | undefined>;
  liveLanes(): Answer<Lane[]>;
  liveLanesOf(owners: readonly Owner[]): Answer<Lane[]>;
  /** These two concern the run's pool. A hold may have passed already. */
  workerShortages(): Answer<WorkerShortage[]>;
  agentHolds(): Answer<AgentHold[]>;
  /** Those of the run's budgets that still exist. Other runs may be spending them at this moment. */
  budgets(): Answer<SharedBudget[]>;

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

export type Question<T> = (source: RunSource) => Answer<T>;

export function* read<T>(question: Question<T>): Rule<T> {
  return (yield question) as T;
}

export function readBoth<First, Second>(first: Question<First>, second: Question<Second>): Rule<[First, Second]> {
  return read((source) => source.both(first(source), second(source)));
}
