import type { ResultOf } from "../lanes/results.ts";
import { scopeSchema } from "../plan/schema.ts";
import { requireApproval } from "../run/approval.ts";
import type { Draft } from "../run/draft.ts";
import type { Lane, Task } from "../run/records.ts";
import type { Rule } from "../run/rule.ts";
import { scopeCovers } from "../scope/index.ts";
import { linkDependencies, NOTHING_SPENT, respecify } from "../tasks/add-tasks.ts";
import { returnToPending } from "../tasks/move-task.ts";
import { taskFailed } from "../tasks/task-failed.ts";
import { describeMistakes } from "./agent-tasks.ts";
import { cycleThrough } from "./new-edges.ts";
import { checkParts, splitTask } from "./split-task.ts";

type Request = ResultOf<"split" | "needs_dependency" | "needs_scope">;

/** A builder has found that the plan is wrong. A refusal goes back to it with the reason, and spends an attempt. */
export function* growTask(draft: Draft, task: Task, lane: Lane, request: Request): Rule {
  const mistakes = forbidden(draft, task) ?? (yield* grant(draft, task, request));
  if (mistakes.length === 0) return;
  const message = describeMistakes("The builder's request to change the plan was refused.", mistakes);
  yield* taskFailed(draft, task, lane, { code: "growth.refused", message });
}

function forbidden({ run }: Draft, { spec }: Task): string[] | null {
  if (spec.mode === "sync") return ["A merge of base is done whole, and now."];
  return run.settings.growth ? null : ["The plan sets `growth: false`."];
}

/** Each returns the mistakes in the request, and has changed nothing if there are any. */
function grant(draft: Draft, task: Task, request: Request): Rule<string[]> {
  switch (request.code) {
    case "split":
      return grantSplit(draft, task, request);
    case "needs_dependency":
      return grantDependencies(draft, task, request.dependencies);
    case "needs_scope":
      return grantScope(draft, task, request.scope);
  }
}

function* grantSplit(draft: Draft, task: Task, { tasks, summary }: ResultOf<"split">): Rule<string[]> {
  const parts = yield* checkParts(draft, task, tasks);
  if ("mistakes" in parts) return parts.mistakes;
  draft.changeTask(task, { summary });
  yield* splitTask(draft, task, parts.value);
  return [];
}

function* grantDependencies(draft: Draft, task: Task, named: readonly string[]): Rule<string[]> {
  const wanted = [...new Set(named)].filter((id) => !task.spec.depends_on.includes(id));
  if (wanted.length === 0) return ["The task depends on those already, and their work is in its worktree."];
  const found = new Set((yield* draft.tasks(wanted)).map(({ id }) => id));
  const unknown = wanted.filter((id) => !found.has(id)).map((id) => `There is no task ${JSON.stringify(id)}.`);
  const mistakes = [...unknown, ...(yield* cycleThrough(draft, task, wanted))];
  if (mistakes.length > 0) return mistakes;

  comeBack(draft, task, `The task has waited for ${wanted.join(", ")}.`);
  respecify(draft, task, { ...task.spec, depends_on: [...task.spec.depends_on, ...wanted] });
  yield* linkDependencies(draft, [task]);
  return [];
}

// oxlint-disable-next-line require-yield -- It reads nothing, but has the shape of the other grants.
function* grantScope(draft: Draft, task: Task, named: readonly string[]): Rule<string[]> {
  const entries = scopeSchema.safeParse(named);
  if (!entries.success) return entries.error.issues.map(({ path, message }) => `scope.${path.join(".")} ${message}.`);
  const more = entries.data.filter((entry) => !scopeCovers(task.spec.scope, [entry], { extensionMeansFile: true }));
  if (more.length === 0) return ["The task's scope covers those paths already."];

  comeBack(draft, task, `The task's scope now also covers ${more.join(", ")}.`);
  respecify(draft, task, { ...task.spec, scope: [...new Set([...task.spec.scope, ...more])] });
  requireApproval(draft, [task.spec]);
  return [];
}

/** The work is kept, and the next builder is told what has changed. */
function comeBack(draft: Draft, task: Task, message: string): void {
  draft.changeTask(task, {
    reason: { code: "growth.granted", message, action: "Nothing: it starts again by itself." },
  });
  returnToPending(draft, task);
}

/** The plan agent's answer for a task that has used up its attempts: the same task rewritten, or its parts. */
export function* replanTask(draft: Draft, task: Task, lane: Lane, { tasks }: ResultOf<"planned">): Rule {
  const checked = yield* checkParts(draft, task, tasks, true);
  if ("mistakes" in checked) {
    return yield* taskFailed(draft, task, lane, {
      code: "plan.invalid",
      message: describeMistakes("The tasks are not valid.", checked.mistakes),
    });
  }
  const [first] = checked.value;
  draft.changeTask(task, { replanFor: null, spent: NOTHING_SPENT });
  requireApproval(draft, checked.value);
  if (first?.id !== task.id) return yield* splitTask(draft, task, checked.value);

  comeBack(draft, task, "Earlier attempts failed, so the task has been rewritten.");
  respecify(draft, task, { ...first, issue: task.spec.issue });
  yield* linkDependencies(draft, [task]);
}
