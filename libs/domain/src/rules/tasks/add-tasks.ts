import { Draft } from "../../draft/draft.ts";
import type { Rule } from "../../draft/rule.ts";
import { findTasks } from "../../draft/task-queries.ts";
import { hasPaths } from "../../plan/check-paths.ts";
import { footprintOfTask } from "../../plan/footprint.ts";
import { isPerTask } from "../../plan/forge-keys.ts";
import { changesFiles, traitsOf } from "../../plan/mode.ts";
import { taskDigest } from "../../plan/plan-digest.ts";
import type { TaskSpec } from "../../plan/task-schema.ts";
import { needsOfTask } from "../../protocol/capabilities.ts";
import { isFinished } from "../../records/states.ts";
import { waitsFor, type Task } from "../../records/task.ts";
import { NO_USAGE } from "../../records/usage.ts";
import { finishSplit } from "./finish-task.ts";
import { addTask, changeTask, setTaskStatus } from "./task-status.ts";

function noteWhatRunNeeds(draft: Draft, spec: TaskSpec): void {
  // The first task that can change something makes the run need its target.
  if (changesFiles(spec) && !draft.run.makesChanges) draft.changeRun({ makesChanges: true, prepared: false });
  if (hasPaths(spec.checks)) draft.changeRun({ hasTaskCheckPaths: true });
  const needs = needsOfTask(spec).filter((need) => !draft.run.needs.includes(need));
  if (needs.length > 0) draft.changeRun({ needs: [...draft.run.needs, ...needs] });
}

function newTask(draft: Draft, spec: TaskSpec, parent?: Task): Task {
  const { run } = draft;
  return {
    runId: run.id,
    id: spec.id,
    position: run.tally.tasks,
    priority: spec.priority,
    spec,
    submittedDigest: taskDigest(spec),
    notes: parent?.notes ?? [],
    status: { state: "pending", resumeAt: "building" },
    attempt: null,
    skip: null,
    handover: null,
    replan: { state: "unused" },
    contest: null,
    panel: null,
    parent: parent?.id ?? null,
    parts: [],
    depth: parent ? parent.depth + 1 : 0,
    dependents: [],
    openDependencies: 0,
    offeredDependencies: 0,
    isOffered: false,
    followers: [],
    follows: [],
    isStopping: false,
    footprint: footprintOfTask(spec, run.settings),
    queue: "",
    usage: NO_USAGE,
  };
}

/** The specs are valid: their ids are new, and they make no cycle. */
export function* addTasks(draft: Draft, specs: readonly TaskSpec[], parent?: Task): Rule {
  const tasks: Task[] = [];
  for (const spec of specs) {
    const task = newTask(draft, spec, parent);
    addTask(draft, task);
    noteWhatRunNeeds(draft, spec);
    tasks.push(task);
  }
  if (tasks.length > 0) draft.changeRun({ dutiesDone: draft.run.dutiesDone.filter((duty) => duty !== "final_review") });
  yield* linkDependencies(draft, tasks);
}

/** A task in flight must keep its scope. If its dependencies have changed, the caller links them. */
export function respecify(draft: Draft, task: Task, spec: TaskSpec): void {
  const footprint = footprintOfTask(spec, draft.run.settings, task.footprint.exclusive);
  changeTask(draft, task, { spec, priority: spec.priority, footprint, queue: "" });
  noteWhatRunNeeds(draft, spec);
}

/** Brings the counts of dependencies, and the dependencies' `dependents`, in line with what each task waits for. */
export function* linkDependencies(draft: Draft, tasks: readonly Task[]): Rule {
  const dependentsOf = new Map<Task, Set<string>>();
  for (const task of tasks) {
    const dependencies = yield* findTasks(draft, waitsFor(task));
    const open = dependencies.filter(({ status }) => status.state !== "done");
    const offered = open.filter(({ isOffered }) => isOffered);
    changeTask(draft, task, { openDependencies: open.length, offeredDependencies: offered.length });
    // It may be able to start on a pull request that is open already.
    if (open.length > 0 && isPerTask(draft.run.settings)) draft.toRevisit.add(task);
    for (const dependency of open) {
      const dependents = dependentsOf.get(dependency) ?? new Set(dependency.dependents);
      dependentsOf.set(dependency, dependents.add(task.id));
    }
  }
  for (const [dependency, ids] of dependentsOf) changeTask(draft, dependency, { dependents: [...ids] });
  for (const task of tasks) {
    if (traitsOf(task.spec).work === "group" && task.status.state === "pending") yield* expandGroup(draft, task);
  }
}

/** A split that the plan itself makes: the task has no lane, and waits for its dependencies as its parts. */
function* expandGroup(draft: Draft, task: Task): Rule {
  changeTask(draft, task, { parts: task.spec.depends_on });
  setTaskStatus(draft, task, { state: "expanded" });
  for (const part of yield* findTasks(draft, task.parts)) {
    if (part.parent === null && !isFinished(part.status.state)) changeTask(draft, part, { parent: task.id });
  }
  if (task.openDependencies === 0) yield* finishSplit(draft, task);
}
