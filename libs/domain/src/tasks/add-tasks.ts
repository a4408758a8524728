import { NO_USAGE } from "../lanes/usage.ts";
import type { TaskSpec } from "../plan/schema.ts";
import type { Draft } from "../run/draft.ts";
import type { Spent, Task } from "../run/records.ts";
import type { Rule } from "../run/rule.ts";
import { footprintOf, type Footprint } from "../scheduling/start-round.ts";
import { digestOf } from "../digest.ts";
import { changesFiles } from "../plan/mode.ts";
import { isFinished } from "../states.ts";
import { finishSplit } from "./finish-task.ts";

export const NOTHING_SPENT: Spent = {
  buildAttempts: 0,
  reviewAttempts: 0,
  planAttempts: 0,
  refineRounds: 0,
  conflicts: 0,
  deferrals: 0,
};

function footprintFor({ run }: Draft, spec: TaskSpec, exclusive = false): Footprint {
  return footprintOf(changesFiles(spec) ? spec.scope : [], run.settings.shared, exclusive);
}

/** The first task that can change something makes the run need its target. */
function noteMode(draft: Draft, spec: TaskSpec): void {
  if (changesFiles(spec) && !draft.run.makesChanges) draft.changeRun({ makesChanges: true, prepared: false });
}

function newTask(draft: Draft, spec: TaskSpec, parent?: Task): Task {
  const { run } = draft;
  return {
    runId: run.id,
    id: spec.id,
    position: run.tally.tasks,
    priority: spec.priority,
    spec,
    submittedDigest: digestOf(spec),
    state: "pending",
    stage: "building",
    outcome: null,
    reason: null,
    skip: null,
    parent: parent?.id ?? null,
    parts: [],
    depth: parent ? parent.depth + 1 : 0,
    replanFor: null,
    replanned: false,
    dependents: [],
    openDependencies: 0,
    footprint: footprintFor(draft, spec),
    queue: "",
    lane: null,
    buildLanes: [],
    round: 1,
    spent: NOTHING_SPENT,
    limitedSince: null,
    feedback: [],
    notes: parent?.notes ?? [],
    base: null,
    work: null,
    workRef: null,
    stale: false,
    conflicts: [],
    acceptedWork: null,
    approvedWork: null,
    landingsBefore: 0,
    landingNumber: null,
    commit: null,
    summary: null,
    evidence: null,
    review: null,
    triage: null,
    answer: null,
    usage: NO_USAGE,
    startedAt: null,
    endedAt: null,
  };
}

/** The specs are valid: their ids are new, and they make no cycle. */
export function* addTasks(draft: Draft, specs: readonly TaskSpec[], parent?: Task): Rule {
  const tasks = specs.map((spec) => {
    const task = newTask(draft, spec, parent);
    draft.addTask(task);
    noteMode(draft, spec);
    return task;
  });
  if (tasks.length > 0) draft.changeRun({ finalAccepted: false });
  yield* linkDependencies(draft, tasks);
}

/** A task in flight must keep its scope. If its dependencies have changed, the caller links them. */
export function respecify(draft: Draft, task: Task, spec: TaskSpec, also: Partial<Task> = {}): void {
  const footprint = footprintFor(draft, spec, task.footprint.exclusive);
  draft.changeTask(task, { spec, priority: spec.priority, footprint, queue: "", ...also });
  noteMode(draft, spec);
}

export function waitsFor({ spec, parts }: Task): string[] {
  return [...new Set([...spec.depends_on, ...parts])];
}

/** Brings `openDependencies`, and the dependencies' `dependents`, in line with what each task waits for. */
export function* linkDependencies(draft: Draft, tasks: readonly Task[]): Rule {
  const dependents = new Map<Task, Set<string>>();
  for (const task of tasks) {
    const dependencies = yield* draft.tasks(waitsFor(task));
    const open = dependencies.filter(({ state }) => state !== "done");
    draft.changeTask(task, { openDependencies: open.length });
    for (const dependency of open) {
      dependents.set(dependency, (dependents.get(dependency) ?? new Set(dependency.dependents)).add(task.id));
    }
  }
  for (const [dependency, ids] of dependents) draft.changeTask(dependency, { dependents: [...ids] });
  for (const task of tasks) if (task.spec.mode === "split" && task.state === "pending") yield* expand(draft, task);
}

/** A split that the plan itself makes: the task has no lane, and waits for its dependencies as its parts. */
function* expand(draft: Draft, task: Task): Rule {
  draft.changeTask(task, { state: "expanded", parts: task.spec.depends_on });
  for (const part of yield* draft.tasks(task.parts)) {
    if (part.parent === null && !isFinished(part.state)) draft.changeTask(part, { parent: task.id });
  }
  if (task.openDependencies === 0) yield* finishSplit(draft, task);
}
