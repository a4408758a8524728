import type { Lesson, PastFinding } from "../lessons/lesson.ts";
import type { RunEvent } from "../records/event.ts";
import { isInFlight } from "../states.ts";
import { Draft, type Decision, type Learning } from "./draft.ts";
import { byUrgency, isReady, type Lane, type Run, type Task } from "./records.ts";
import type { Rule, RunSource } from "./rule.ts";
import { newRun, submitRun, type Submission } from "./submit-run.ts";

/** A run in memory, which answers rules as Postgres does. Tests and the simulation drive the domain through it. */
export class MemoryRun {
  run: Run;
  readonly tasks = new Map<string, Task>();
  readonly lanes = new Map<string, Lane>();
  readonly events: RunEvent[] = [];
  readonly lessons = new Map<string, Lesson>();
  #findings: PastFinding[] = [];
  #lastFinding = 0;

  readonly #source: RunSource = {
    tasks: (ids) => ids.flatMap((id) => this.tasks.get(id) ?? []),
    everyTask: () => [...this.tasks.values()],
    tasksInFlight: () => this.#tasksWhere((task) => isInFlight(task.state)),
    holders: () => this.#tasksWhere((task) => isInFlight(task.state)),
    readyTasks: ({ after, skipQueues, limit }) =>
      this.#tasksWhere(
        (task) => isReady(task) && !skipQueues.includes(task.queue) && (!after || byUrgency(task, after) > 0),
      )
        .toSorted(byUrgency)
        .slice(0, limit),
    checksLandedAfter: (landing) =>
      this.#tasksWhere((task) => (task.landingNumber ?? 0) > landing).flatMap((task) =>
        task.spec.checks.map((check) => ({ check, landing: task.landingNumber ?? 0 })),
      ),
    outline: (from, limit) =>
      [...this.tasks.values()]
        .slice(from, from + limit)
        .map(({ id, spec: { title, scope }, state, outcome }) => ({ id, title, scope, state, outcome })),
    lessons: () => [...this.lessons.values()].toSorted((a, b) => b.strength - a.strength),
    pastFindings: (limit) => this.#findings.toReversed().slice(0, limit),
    curationsInLastDay: () => [...this.lanes.values()].filter(({ kind }) => kind === "curate").length,
    lane: (id) => this.lanes.get(id),
    liveLanes: () => [...this.lanes.values()].filter((lane) => lane.state !== "ended"),
  };

  constructor(submission: Submission, now: Date) {
    this.run = newRun(submission, now);
    this.decide(now, submission.submittedBy, (draft) => submitRun(draft, submission.plan));
  }

  /** A rule that throws changes nothing, like a transaction that rolls back. */
  decide<T>(now: Date, actor: string, rule: (draft: Draft) => Rule<T>): { answer: T; decision: Decision | null } {
    const draft = new Draft(this.run, now, actor);
    const steps = rule(draft);
    let step = steps.next();
    while (!step.done) step = steps.next(step.value(this.#source));

    const decision = draft.decision();
    if (decision) {
      this.run = decision.run;
      for (const task of decision.tasks) this.tasks.set(task.id, task);
      for (const lane of decision.lanes) this.lanes.set(lane.id, lane);
      for (const event of decision.events) this.events.push(event);
      this.#learn(decision.learning);
    }
    return { answer: step.value, decision };
  }

  #learn({ findings, seen, used, lessons }: Learning): void {
    for (const lesson of lessons) this.lessons.set(lesson.id, lesson);
    this.#findings = this.#findings
      .filter(({ id }) => !used.includes(id))
      .map((past) => ({ ...past, seen: past.seen || seen.includes(past.id) }));
    for (const { message, file = null } of findings)
      this.#findings.push({ id: (this.#lastFinding += 1), message, file, seen: false });
  }

  #tasksWhere(matches: (task: Task) => boolean): Task[] {
    return [...this.tasks.values()].filter(matches);
  }
}
