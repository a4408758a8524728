import { digestOf } from "../digest.ts";
import { stopLane } from "../lanes/stop-lane.ts";
import { findCycle } from "../plan/cycle.ts";
import { MAX_TASKS, type Plan, type TaskSpec } from "../plan/schema.ts";
import { normaliseRepo, repoIdentity } from "../plan/repo.ts";
import { Refusal } from "../refusal.ts";
import { requireApproval } from "../run/approval.ts";
import type { Draft } from "../run/draft.ts";
import type { Run, Task } from "../run/records.ts";
import type { Rule } from "../run/rule.ts";
import { isFinished } from "../states.ts";
import { addTasks, linkDependencies, respecify, waitsFor } from "../tasks/add-tasks.ts";
import { requireOpen } from "./guards.ts";
import { carryOn } from "./steer-task.ts";

function refuse(code: string, message: string, action: string): never {
  throw new Refusal("conflict", { code, message, action });
}

function hasStarted(task: Task): boolean {
  return task.state !== "pending" || task.startedAt !== null;
}

/** By an agent's split, or by Laneway. The plan's author need not know of it. */
function wasAdded({ syncing }: Run, { id, parent }: Task, tasks: ReadonlyMap<string, Task>): boolean {
  return id === syncing.task || (parent !== null && tasks.get(parent)?.spec.mode !== "split");
}

/** Where the run works is fixed, and so is its need for approval: an amendment could otherwise approve itself. */
function requireSameRun(run: Run, plan: Plan): void {
  const changed = Object.entries({
    repo: plan.repo !== undefined && repoIdentity(normaliseRepo(plan.repo)) !== run.repoIdentity,
    base: plan.base !== undefined && plan.base !== run.base,
    target: plan.target !== undefined && plan.target !== run.target,
    pool: plan.pool !== run.pool,
    approval: run.settings.approval === "required" && plan.approval !== "required",
  }).find(([, differs]) => differs);
  if (changed)
    refuse("plan.fixed", `A run's \`${changed[0]}\` cannot be amended.`, "Put it back as it was, or submit a new run.");
}

/** A started task may be listed as it was submitted, or as it is now, after a retry or a request of its builder's. */
function requireUntouched(task: Task, spec: TaskSpec): void {
  if ([task.submittedDigest, digestOf(task.spec)].includes(digestOf(spec))) return;
  const action = "Put it back as it was. A task that needs a person can be changed by retrying it.";
  refuse("task.started", `Task ${task.id} is ${task.state}, so it cannot be amended.`, action);
}

/**
 * Takes the whole plan anew. Tasks that have not started are replaced, added, or skipped if the plan leaves them out.
 * The others stay as they are, listed or not, and so do the parts of a split. Settings apply from the next lane on.
 */
export function* amendPlan(draft: Draft, plan: Plan): Rule {
  const { run } = draft;
  requireOpen(run);
  requireSameRun(run, plan);
  const { tasks: specs, ...settings } = plan;
  const { repo, base, target, final_review, shared } = run.settings;
  draft.emit("run.amended");
  draft.changeRun({
    settings: { ...settings, repo, base, target, final_review: settings.final_review ?? final_review },
  });
  requireApproval(draft, plan);
  if (digestOf(settings.shared) !== digestOf(shared)) yield* relock(draft);

  const added = specs.length > 0 ? yield* replaceTasks(draft, specs) : 0;
  const dropsReview = !run.settings.final_review && run.tally.tasks > 0;
  if (run.duty && (added > 0 || dropsReview)) yield* dropDuty(draft);
  yield* carryOn(draft);
}

/** Tasks whose locks were worked out from different `shared` lists would not keep out of one another's way. */
function* relock(draft: Draft): Rule {
  for (const task of yield* draft.everyTask()) if (!isFinished(task.state)) respecify(draft, task, task.spec);
}

function* replaceTasks(draft: Draft, specs: readonly TaskSpec[]): Rule<number> {
  const tasks = new Map((yield* draft.everyTask()).map((task) => [task.id, task]));
  const listed = new Map(specs.map((spec) => [spec.id, spec]));
  for (const task of tasks.values()) {
    const spec = listed.get(task.id);
    if (spec && hasStarted(task)) requireUntouched(task, spec);
    else if (spec) respecify(draft, task, spec, { submittedDigest: digestOf(spec) });
    else if (!hasStarted(task) && !wasAdded(draft.run, task, tasks)) draft.changeTask(task, { skip: "alone" });
    if (!isFinished(task.state)) draft.changeTask(task, { dependents: [] });
  }

  const added = specs.filter(({ id }) => !tasks.has(id));
  if (tasks.size + added.length > MAX_TASKS)
    refuse("plan.invalid", `A run has at most ${MAX_TASKS} tasks.`, "Submit the rest as a new run.");
  draft.changeRun({ plannedTasks: draft.run.plannedTasks + added.length });
  yield* addTasks(draft, added);

  const open = new Map(draft.knownTasks.filter(({ state }) => !isFinished(state)).map((task) => [task.id, task]));
  const edgesOf = (id: string): string[] => {
    const task = open.get(id);
    const awaited = task?.skip === null ? waitsFor(task) : (task?.parts ?? []);
    return awaited.filter((other) => open.has(other));
  };
  const cycle = findCycle(open.keys(), edgesOf);
  if (cycle)
    refuse(
      "plan.invalid",
      `With the tasks that have started, there is a cycle: ${cycle.join(" -> ")}.`,
      "Take one of those dependencies out.",
    );
  yield* linkDependencies(draft, [...open.values()]);
  return added.length;
}

/** What the run was planning or judging is out of date. The result of a lane that is still at it is ignored. */
function* dropDuty(draft: Draft): Rule {
  const lane = draft.run.duty?.lane ? yield* draft.lane(draft.run.duty.lane) : undefined;
  if (lane) yield* stopLane(draft, lane);
  draft.changeRun({ duty: null });
}
