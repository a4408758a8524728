import { digestOf } from "../../digest.ts";
import { Draft } from "../../draft/draft.ts";
import { liveLanesOf } from "../../draft/owner-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import { everyTask, tasksInFlight } from "../../draft/task-queries.ts";
import { known } from "../../known.ts";
import { findCycle } from "../../plan/cycle.ts";
import { isPerTask } from "../../plan/forge-keys.ts";
import { generatedPaths } from "../../plan/generated.ts";
import { traitsOf } from "../../plan/mode.ts";
import { taskDigest } from "../../plan/plan-digest.ts";
import { normaliseRepo, repoIdentity } from "../../plan/repo.ts";
import type { Plan, PlanSettings } from "../../plan/schema.ts";
import { MAX_TASKS, type TaskSpec } from "../../plan/task-schema.ts";
import type { Run } from "../../records/run.ts";
import { isFinished } from "../../records/states.ts";
import { outcomeOf, ownersOf, waitsFor, type Task } from "../../records/task.ts";
import { Refusal } from "../../refusal.ts";
import { dropDuty } from "../../rules/duties/next-duty.ts";
import { abandonRevocableCandidates } from "../../rules/landing/outdated-candidates.ts";
import { stopLane } from "../../rules/lanes/close-lane.ts";
import { renewNeeds } from "../../rules/lanes/renew-needs.ts";
import { dismissPanel } from "../../rules/review/panel.ts";
import { requireApproval } from "../../rules/run/approval.ts";
import { addToTally } from "../../rules/tally.ts";
import { requirePricedAgents } from "../../rules/run/shared-budgets.ts";
import { addTasks, linkDependencies, respecify } from "../../rules/tasks/add-tasks.ts";
import { skipsLanded } from "../../rules/tasks/skip-landed.ts";
import { changeTask } from "../../rules/tasks/task-status.ts";
import { carryOn } from "./carry-on.ts";
import { requireOpen } from "./guards.ts";
import { changedSettings, describeChanges, hasChanges, type TaskChanges } from "./plan-changes.ts";

function refuse(code: string, message: string, action: string): never {
  throw new Refusal("conflict", { code, message, action });
}

function hasStarted(task: Task): boolean {
  return task.status.state !== "pending" || task.attempt !== null;
}

/** By an agent's split, or by Laneway. The plan's author need not know of it. */
function wasAdded({ syncing }: Run, { id, parent }: Task, tasks: ReadonlyMap<string, Task>): boolean {
  const whole = parent === null ? undefined : tasks.get(parent);
  const isAgentsPart = whole !== undefined && traitsOf(whole.spec).work !== "group";
  return isAgentsPart || id === syncing.task;
}

/** Where the run works is fixed, and so is its need for approval: an amendment could otherwise approve itself. */
function requireSameRun(run: Run, plan: Plan): void {
  const changed = Object.entries({
    repo: plan.repo !== undefined && repoIdentity(normaliseRepo(plan.repo)) !== run.repoIdentity,
    base: plan.base !== undefined && plan.base !== run.base,
    target: plan.target !== undefined && plan.target !== run.target,
    pool: plan.pool !== run.pool,
    pull_request: isPerTask(plan) !== isPerTask(run.settings),
    approval: run.settings.approval === "required" && plan.approval !== "required",
  }).find(([, differs]) => differs);
  if (changed)
    refuse("plan.fixed", `A run's \`${changed[0]}\` cannot be amended.`, "Put it back as it was, or submit a new run.");
}

/** A started task may be listed as it was submitted, or as it is now, after a retry or a request of its builder's. */
function requireUntouched(task: Task, spec: TaskSpec): void {
  if ([task.submittedDigest, taskDigest(task.spec)].includes(taskDigest(spec))) return;
  const action = "Put it back as it was. A task that needs a person can be changed by retrying it.";
  refuse("task.started", `Task ${task.id} is ${task.status.state}, so it cannot be amended.`, action);
}

/**
 * Takes the whole plan anew. Tasks that have not started are replaced, added, or skipped if the plan leaves them out.
 * The others stay as they are, listed or not, and so do the parts of a split. Settings apply from the next lane on.
 * An amendment that changes nothing only says so: it asks for no new approval, and renews no budget.
 */
export function* amendPlan(draft: Draft, plan: Plan): Rule {
  const { run } = draft;
  requireOpen(run);
  requirePricedAgents(plan, draft.run.budgets);
  requireSameRun(run, plan);
  const { tasks: specs, ...settings } = plan;
  const { repo, base, target, final_review } = run.settings;
  const mustRelock = unlockedPaths(settings) !== unlockedPaths(run.settings);
  const amended = { ...settings, repo, base, target, final_review: settings.final_review ?? final_review };
  const changes = { ...(yield* compareTasks(draft, specs)), settings: changedSettings(run.settings, amended) };
  draft.emit("run.amended", { message: describeChanges(changes) });
  if (!hasChanges(changes)) return yield* carryOn(draft);

  if (changes.settings.length > 0) yield* abandonRevocableCandidates(draft);
  draft.changeRun({ settings: amended });
  requireApproval(draft, plan);
  if (mustRelock) yield* relock(draft);
  if (changes.settings.includes("agents")) yield* reassignLanes(draft);

  if (specs.length > 0) yield* replaceTasks(draft, specs, changes);
  const dropsReview = !run.settings.final_review && run.tally.tasks > 0;
  if (run.duty && (changes.added.length > 0 || dropsReview)) yield* dropDuty(draft, run.duty);
  // A new task may have landed before, and must not start until a look at the target has shown that it has not.
  if (skipsLanded(draft.run)) draft.changeRun({ prepared: false });
  yield* renewNeeds(draft);
  yield* carryOn(draft);
}

/** A lane that nobody has claimed, and a panel that has yet to decide, were meant for the agents that the plan named. */
function* reassignLanes(draft: Draft): Rule {
  for (const task of yield* tasksInFlight(draft)) {
    yield* dismissPanel(draft, task);
    for (const lane of yield* liveLanesOf(draft, ownersOf(task))) {
      if (lane.state === "startable") yield* stopLane(draft, lane);
    }
  }
}

/** As a digest. */
function unlockedPaths(settings: PlanSettings): string {
  return digestOf([settings.shared, generatedPaths(settings)]);
}

/** Tasks whose locks were worked out from different lists of such paths would not keep out of one another's way. */
function* relock(draft: Draft): Rule {
  for (const task of yield* everyTask(draft)) if (!isFinished(task.status.state)) respecify(draft, task, task.spec);
}

/** A finished task never changes again, and its dependents have stopped waiting for it. So it cannot come back. */
function requireNotDropped({ id, status }: Task, tasks: ReadonlyMap<string, Task>): void {
  if (status.state !== "done" || status.outcome !== "skipped" || !status.wasDropped) return;
  // A task that still names it as a dependency could not be listed without it.
  const isNamed = [...tasks.values()].some(
    (other) => outcomeOf(other) !== "skipped" && other.spec.depends_on.includes(id),
  );
  if (isNamed) return;
  const message = `Task ${id} was left out by an earlier amendment, which ended it, so it cannot be restored.`;
  refuse("task.started", message, "List it under a new id, or leave it out.");
}

/** What the listed tasks would change. It refuses what may not change. A plan that lists none leaves them all alone. */
function* compareTasks(draft: Draft, specs: readonly TaskSpec[]): Rule<TaskChanges> {
  const changes: TaskChanges = { added: [], changed: [], dropped: [] };
  if (specs.length === 0) return changes;
  const tasks = new Map((yield* everyTask(draft)).map((task) => [task.id, task]));
  const listed = new Map(specs.map((spec) => [spec.id, spec]));
  for (const task of tasks.values()) if (listed.has(task.id)) requireNotDropped(task, tasks);

  for (const task of tasks.values()) {
    const spec = listed.get(task.id);
    if (hasStarted(task)) {
      if (spec) requireUntouched(task, spec);
    } else if (spec) {
      if (digestOf(spec) !== digestOf(task.spec)) changes.changed.push(task.id);
    } else if (!wasAdded(draft.run, task, tasks)) {
      changes.dropped.push(task.id);
    }
  }

  changes.added = [...listed.keys()].filter((id) => !tasks.has(id));
  if (tasks.size + changes.added.length > MAX_TASKS)
    refuse("plan.invalid", `A run has at most ${MAX_TASKS} tasks.`, "Submit the rest as a new run.");
  return changes;
}

function* replaceTasks(draft: Draft, specs: readonly TaskSpec[], changes: TaskChanges): Rule {
  const listed = new Map(specs.map((spec) => [spec.id, spec]));
  const dropped = new Set(changes.dropped);
  for (const task of yield* everyTask(draft)) {
    const spec = listed.get(task.id);
    if (spec && !hasStarted(task)) {
      respecify(draft, task, spec);
      changeTask(draft, task, { submittedDigest: taskDigest(spec) });
    }
    if (dropped.has(task.id)) changeTask(draft, task, { skip: "dropped" });
    // They are linked anew below.
    if (!isFinished(task.status.state)) changeTask(draft, task, { dependents: [] });
  }

  const added = changes.added.map((id) => known(listed.get(id), `task ${id}`));
  addToTally(draft, { plannedTasks: added.length });
  yield* addTasks(draft, added);

  const open = (yield* everyTask(draft)).filter(({ status }) => !isFinished(status.state));
  requireNoCycle(open);
  yield* linkDependencies(draft, open);
}

/** The amendment has none on its own, but it may close one with tasks that it does not list. */
function requireNoCycle(open: readonly Task[]): void {
  const byId = new Map(open.map((task) => [task.id, task]));
  const edgesOf = (id: string): string[] => {
    const task = known(byId.get(id), `task ${id}`);
    // A task that is being skipped waits only for its parts.
    const awaited = task.skip === null ? waitsFor(task) : task.parts;
    return awaited.filter((other) => byId.has(other));
  };
  const cycle = findCycle(byId.keys(), edgesOf);
  if (!cycle) return;
  const message = `With the tasks that have started, there is a cycle: ${cycle.join(" -> ")}.`;
  refuse("plan.invalid", message, "Take one of those dependencies out.");
}
