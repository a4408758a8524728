import { NO_USAGE } from "../lanes/usage.ts";
import type { TaskSpec } from "../plan/schema.ts";
import type { Draft } from "../run/draft.ts";
import type { Spent, Task } from "../run/records.ts";
import type { Rule } from "../run/rule.ts";
import { footprintOf } from "../scheduling/start-round.ts";

export const NOTHING_SPENT: Spent = {
  buildAttempts: 0,
  reviewAttempts: 0,
  refineRounds: 0,
  conflicts: 0,
  deferrals: 0,
};

function newTask({ run }: Draft, spec: TaskSpec): Task {
  return {
    runId: run.id,
    id: spec.id,
    position: run.tally.tasks,
    priority: spec.priority,
    spec,
    state: "pending",
    stage: "building",
    outcome: null,
    reason: null,
    skip: null,
    dependents: [],
    openDependencies: 0,
    footprint: footprintOf(spec.scope, run.settings.shared),
    queue: "",
    lane: null,
    buildLanes: [],
    round: 1,
    spent: NOTHING_SPENT,
    limitedSince: null,
    feedback: [],
    notes: [],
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
    usage: NO_USAGE,
    startedAt: null,
    endedAt: null,
  };
}

/** The specs are valid: their ids are new, and they make no cycle. */
export function* addTasks(draft: Draft, specs: readonly TaskSpec[]): Rule<Task[]> {
  const tasks = specs.map((spec) => {
    const task = newTask(draft, spec);
    draft.addTask(task);
    return task;
  });
  yield* linkDependencies(draft, tasks);
  return tasks;
}

/** Brings `openDependencies`, and the dependencies' `dependents`, in line with each task's `depends_on`. */
export function* linkDependencies(draft: Draft, tasks: readonly Task[]): Rule {
  const dependents = new Map<Task, Set<string>>();
  for (const task of tasks) {
    const dependencies = yield* draft.tasks([...new Set(task.spec.depends_on)]);
    const open = dependencies.filter(({ state }) => state !== "done");
    draft.changeTask(task, { openDependencies: open.length });
    for (const dependency of open) {
      dependents.set(dependency, (dependents.get(dependency) ?? new Set(dependency.dependents)).add(task.id));
    }
  }
  for (const [dependency, ids] of dependents) draft.changeTask(dependency, { dependents: [...ids] });
}
