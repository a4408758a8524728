import { newRun, submitRun, type Submission } from "../decisions/submit-run.ts";
import { digestOf } from "../digest.ts";
import { Draft, type Decision, type Learning } from "../draft/draft.ts";
import type { ReadyScan, Rule, RunSource } from "../draft/rule.ts";
import type { Check } from "../plan/command-schemas.ts";
import type { DependencyBrief, TaskOutline } from "../protocol/briefs.ts";
import type { Attempt } from "../records/attempt.ts";
import type { SharedBudget } from "../records/budget.ts";
import { isUndecided, type Candidate } from "../records/candidate.ts";
import type { Delivery } from "../records/delivery.ts";
import type { RunEvent } from "../records/event.ts";
import type { AgentHold, Lane } from "../records/lane.ts";
import type { Lesson, PastFinding } from "../records/lesson.ts";
import type { Owner } from "../records/owner.ts";
import type { Retries } from "../records/retries.ts";
import type { Run } from "../records/run.ts";
import { isInFlight, shownStateOfTask } from "../records/states.ts";
import { isLive, type TaskPullRequest } from "../records/task-pull-request.ts";
import {
  byUrgency,
  firstToLand,
  isReady,
  landingNumberOf,
  outcomeOf,
  taskSummary,
  type Task,
} from "../records/task.ts";
import type { Verdict } from "../records/verdict.ts";

/** A run in memory, which answers rules as Postgres does. Tests and the simulation drive the domain through it. */
export class MemoryRun {
  run: Run;
  readonly tasks = new Map<string, Task>();
  readonly attempts = new Map<string, Attempt>();
  readonly verdicts: Verdict[] = [];
  readonly candidates = new Map<string, Candidate>();
  delivery: Delivery | undefined;
  readonly pullRequests = new Map<string, TaskPullRequest>();
  readonly retries = new Map<Owner, Retries>();
  readonly lanes = new Map<string, Lane>();
  readonly holds: AgentHold[] = [];
  budgets: SharedBudget[] = [];
  readonly events: RunEvent[] = [];
  readonly lessons = new Map<string, Lesson>();
  #findings: PastFinding[] = [];
  #lastFinding = 0;

  readonly #source: RunSource = {
    // No answer from memory is a promise.
    both: <First, Second>(first: unknown, second: unknown) => [first, second] as [First, Second],
    tasks: (ids) => ids.flatMap((id) => this.tasks.get(id) ?? []),
    everyTask: () => [...this.tasks.values()],
    tasksInFlight: () => this.#tasksWhere(({ status }) => isInFlight(status.state)),
    holders: () => this.#tasksWhere(({ status }) => isInFlight(status.state)),
    readyTasks: (scan) => this.#readyTasks(scan),
    landingQueue: (limit) => firstToLand([...this.tasks.values()], limit),
    checksLandedAfter: (landing, except) => this.#checksLandedAfter(landing, except),
    outline: (from, limit) => [...this.tasks.values()].slice(from, from + limit).map(outlineOf),
    dependencyBriefs: (ids) => ids.flatMap((id) => this.tasks.get(id) ?? []).map((task) => this.#briefOf(task)),

    attempts: (ids) => ids.flatMap((id) => this.attempts.get(id) ?? []),
    verdicts: (attempt) => this.verdicts.filter((verdict) => verdict.attempt === attempt),
    undecidedCandidates: () => [...this.candidates.values()].filter(isUndecided),
    delivery: () => this.delivery,
    retries: (owners) => owners.flatMap((owner) => this.retries.get(owner) ?? []),

    pullRequests: (tasks) => tasks.flatMap((task) => this.pullRequests.get(task) ?? []),
    livePullRequests: () => [...this.pullRequests.values()].filter(isLive),
    deliveredTasks: () => this.#tasksWhere(({ status }) => status.state === "delivered"),

    lane: (id) => this.lanes.get(id),
    liveLanes: () => this.liveLanes,
    liveLanesOf: (owners) => this.liveLanes.filter(({ owner }) => owners.includes(owner)),
    workerShortages: () => [],
    agentHolds: () => this.holds,
    budgets: () => this.budgets,

    lessons: () => [...this.lessons.values()].toSorted((a, b) => b.strength - a.strength),
    pastFindings: (limit) => this.#findings.toReversed().slice(0, limit),
    curationsInLastDay: () => [...this.lanes.values()].filter(({ kind }) => kind === "curate").length,
  };

  constructor(submission: Submission, now: Date) {
    this.run = newRun(submission, now);
    this.decide(now, submission.submittedBy, (draft) => submitRun(draft, submission.plan));
  }

  get liveLanes(): Lane[] {
    return [...this.lanes.values()].filter(({ state }) => state !== "ended");
  }

  attemptOf({ attempt }: Task): Attempt | undefined {
    return attempt === null ? undefined : this.attempts.get(attempt);
  }

  /** A rule that throws changes nothing, like a transaction that rolls back. */
  decide<T>(now: Date, actor: string, rule: (draft: Draft) => Rule<T>): { answer: T; decision: Decision | null } {
    const draft = new Draft(this.run, now, actor);
    const steps = rule(draft);
    let step = steps.next();
    while (!step.done) step = steps.next(step.value(this.#source));

    const decision = draft.decision();
    if (decision) this.#save(decision);
    return { answer: step.value, decision };
  }

  #save(decision: Decision): void {
    this.run = decision.run;
    for (const task of decision.tasks) this.tasks.set(task.id, task);
    for (const attempt of decision.attempts) this.attempts.set(attempt.id, attempt);
    for (const verdict of decision.verdicts) this.verdicts.push(verdict);
    for (const candidate of decision.candidates) this.candidates.set(candidate.id, candidate);
    for (const delivery of decision.deliveries) this.delivery = delivery;
    for (const pull of decision.pullRequests) this.pullRequests.set(pull.task, pull);
    for (const retries of decision.retries) this.retries.set(retries.owner, retries);
    for (const lane of decision.lanes) this.lanes.set(lane.id, lane);
    for (const hold of decision.holds) this.holds.push(hold);
    for (const event of decision.events) this.events.push(event);
    this.budgets = this.budgets.map((budget) => ({ ...budget, spentUsd: budget.spentUsd + decision.spentUsd }));
    this.#learn(decision.learning);
  }

  #learn({ findings, seen, used, lessons }: Learning): void {
    for (const lesson of lessons) this.lessons.set(lesson.id, lesson);
    this.#findings = this.#findings
      .filter(({ id }) => !used.includes(id))
      .map((past) => ({ ...past, seen: past.seen || seen.includes(past.id) }));
    for (const { message, file = null } of findings)
      this.#findings.push({ id: (this.#lastFinding += 1), message, file, seen: false });
  }

  #readyTasks({ after, skipQueues, limit }: ReadyScan): Task[] {
    const isWanted = (task: Task): boolean =>
      isReady(task) && !skipQueues.includes(task.queue) && (after === null || byUrgency(task, after) > 0);
    return this.#tasksWhere(isWanted).toSorted(byUrgency).slice(0, limit);
  }

  #checksLandedAfter(after: number, except: readonly string[]): { check: Check; landing: number }[] {
    const landed = this.#tasksWhere(({ id }) => !except.includes(id))
      .map((task) => ({ checks: task.spec.checks, landing: landingNumberOf(task) ?? 0 }))
      .filter(({ landing }) => landing > after)
      .toSorted((a, b) => a.landing - b.landing);
    // A map keeps a key in the place where it was first set, and holds the value that was set last.
    const distinct = new Map<string, { check: Check; landing: number }>();
    for (const { checks, landing } of landed)
      for (const check of checks) distinct.set(digestOf(check), { check, landing });
    return [...distinct.values()];
  }

  #briefOf(task: Task): DependencyBrief {
    const outcome = outcomeOf(task) ?? task.status.state;
    return { id: task.id, title: task.spec.title, outcome, summary: taskSummary(task, this.attemptOf(task)) };
  }

  #tasksWhere(matches: (task: Task) => boolean): Task[] {
    return [...this.tasks.values()].filter(matches);
  }
}

function outlineOf(task: Task): TaskOutline {
  const { title, scope } = task.spec;
  return { id: task.id, title, scope, state: shownStateOfTask(task.status.state), outcome: outcomeOf(task) };
}
