import { Draft } from "../../draft/draft.ts";
import type { TaskAtWork } from "../../draft/owner-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import { findTasks } from "../../draft/task-queries.ts";
import { traitsOf } from "../../plan/mode.ts";
import { scopeSchema } from "../../plan/task-schema.ts";
import type { Failure } from "../../records/failure.ts";
import type { ResultOf } from "../../records/lane-result.ts";
import type { Run } from "../../records/run.ts";
import type { Task } from "../../records/task.ts";
import { scopeCovers } from "../../scope/scope.ts";
import { forgetFailures, setLastFailure } from "../lanes/renew-retries.ts";
import { requireApproval } from "../run/approval.ts";
import { linkDependencies, respecify } from "../tasks/add-tasks.ts";
import { returnToPending } from "../tasks/move-task.ts";
import { changeTask } from "../tasks/task-status.ts";
import { describeMistakes, invalidTasks } from "./agent-tasks.ts";
import { cycleThrough } from "./new-edges.ts";
import { checkParts, splitTask } from "./split-task.ts";

export type GrowthRequest = ResultOf<"split" | "needs_dependency" | "needs_scope">;

/** A builder has found that the plan is wrong. A refusal is returned as a failure, so that it spends an attempt. */
export function* growTask(draft: Draft, work: TaskAtWork, request: GrowthRequest): Rule<Failure | null> {
  const mistakes = whyForbidden(draft.run, work.task) ?? (yield* grant(draft, work, request));
  if (mistakes.length === 0) return null;
  const message = describeMistakes("The builder's request to change the plan was refused.", mistakes);
  return { code: "growth.refused", message };
}

function whyForbidden({ settings }: Run, { spec }: Task): string[] | null {
  if (!traitsOf(spec).mayGrow) return ["A merge of base is done whole, and now."];
  return settings.growth ? null : ["The plan sets `growth: false`."];
}

/** Each returns the mistakes in the request, and has changed nothing if there are any. */
function grant(draft: Draft, work: TaskAtWork, request: GrowthRequest): Rule<string[]> {
  switch (request.code) {
    case "split":
      return grantSplit(draft, work, request);
    case "needs_dependency":
      return grantDependencies(draft, work, request.dependencies);
    case "needs_scope":
      return grantScope(draft, work, request.scope);
  }
}

function* grantSplit(draft: Draft, { task, attempt }: TaskAtWork, request: ResultOf<"split">): Rule<string[]> {
  const parts = yield* checkParts(draft, task, request.tasks);
  if ("mistakes" in parts) return parts.mistakes;
  draft.attempts.change(attempt, { summary: request.summary });
  yield* splitTask(draft, task, parts.value);
  return [];
}

function* grantDependencies(draft: Draft, work: TaskAtWork, named: readonly string[]): Rule<string[]> {
  const { task } = work;
  const wanted = [...new Set(named)].filter((id) => !task.spec.depends_on.includes(id));
  if (wanted.length === 0) return ["The task depends on those already, and their work is in its worktree."];
  const found = new Set((yield* findTasks(draft, wanted)).map(({ id }) => id));
  const unknown = wanted.filter((id) => !found.has(id)).map((id) => `There is no task ${JSON.stringify(id)}.`);
  const mistakes = [...unknown, ...(yield* cycleThrough(draft, task, wanted))];
  if (mistakes.length > 0) return mistakes;

  yield* startOver(draft, work, `The task has waited for ${wanted.join(", ")}.`);
  respecify(draft, task, { ...task.spec, depends_on: [...task.spec.depends_on, ...wanted] });
  yield* linkDependencies(draft, [task]);
  return [];
}

function* grantScope(draft: Draft, work: TaskAtWork, named: readonly string[]): Rule<string[]> {
  const { task } = work;
  const entries = scopeSchema.safeParse(named);
  if (!entries.success) return entries.error.issues.map(({ path, message }) => `scope.${path.join(".")} ${message}.`);
  const more = entries.data.filter((entry) => !scopeCovers(task.spec.scope, [entry], { extensionMeansFile: true }));
  if (more.length === 0) return ["The task's scope covers those paths already."];

  yield* startOver(draft, work, `The task's scope now also covers ${more.join(", ")}.`);
  respecify(draft, task, { ...task.spec, scope: [...new Set([...task.spec.scope, ...more])] });
  requireApproval(draft, [task.spec]);
  return [];
}

/** The task waits for a place again. Its work is kept, and the next builder is told what has changed. */
function* startOver(draft: Draft, work: TaskAtWork, message: string): Rule {
  yield* setLastFailure(draft, work.attempt.id, { code: "growth.granted", message, remedy: { type: "wait" } });
  yield* returnToPending(draft, work);
}

/** The plan agent's answer for a task that has used up its attempts: the same task rewritten, or its parts. */
export function* replanTask(draft: Draft, work: TaskAtWork, tasks: unknown): Rule<Failure | null> {
  const { task, attempt } = work;
  const checked = yield* checkParts(draft, task, tasks, true);
  if ("mistakes" in checked) return invalidTasks(checked.mistakes);

  changeTask(draft, task, { replan: { state: "used" } });
  yield* forgetFailures(draft, attempt.id);
  requireApproval(draft, checked.value);
  const [first] = checked.value;
  if (first?.id === task.id) {
    yield* startOver(draft, work, "Earlier attempts failed, so the task has been rewritten.");
    respecify(draft, task, { ...first, issue: task.spec.issue });
    yield* linkDependencies(draft, [task]);
  } else {
    yield* splitTask(draft, task, checked.value);
  }
  return null;
}
