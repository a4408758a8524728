import { Draft } from "../../draft/draft.ts";
import type { Rule } from "../../draft/rule.ts";
import { findTasks } from "../../draft/task-queries.ts";
import { checkTasks } from "../../plan/check-plan.ts";
import { type KeptDefaults, MAX_TASKS, RISKS, type TaskSpec } from "../../plan/task-schema.ts";
import { unprovableTasks } from "../../plan/judging.ts";
import { isMapping } from "../../plan/shape.ts";
import type { Failure } from "../../records/failure.ts";

/** What an agent has asked for, or the mistakes to send back to it. */
export type Checked<T> = { value: T } | { mistakes: string[] };

/** Every id that the tasks mention, however malformed they are. */
function mentionedIds(raw: unknown): string[] {
  const tasks = Array.isArray(raw) ? raw.filter(isMapping) : [];
  const ids = tasks.flatMap((task) => [task.id, task.depends_on].flat());
  return ids
    .filter((id) => typeof id === "string" || typeof id === "number")
    .map(String)
    .filter((id) => /^[\w.-]+$/.test(id));
}

/** A person may give a task secrets and name the programs that it runs, and let it speak to the forge. An agent may not. */
function overreach({ id, checks, agents, mode, issue, suspect, reverts, best_of }: TaskSpec): string[] {
  const mistakes: string[] = [];
  if (checks.some(({ secrets }) => secrets.length > 0))
    mistakes.push(`Task ${id} has a check with secrets. Leave them out.`);
  if (agents) mistakes.push(`Task ${id} names its own agents. Leave them out.`);
  if (best_of !== undefined)
    mistakes.push(`Task ${id} has \`best_of\`, which only a person may pay for. Leave it out.`);
  if (mode !== "change" && mode !== "advise") mistakes.push(`Task ${id} has the mode ${mode}. Use change or advise.`);
  if (issue !== undefined || suspect !== undefined)
    mistakes.push(`Task ${id} has \`issue\` or \`suspect\`. Leave them out.`);
  if (reverts !== undefined)
    mistakes.push(`Task ${id} has \`reverts\`. Leave it out, and say what to undo in its prompt.`);
  return mistakes;
}

/** Fills in what an agent's tasks leave out, before the plan format's own defaults would. */
function withDefaults(raw: unknown, { scope, risk, priority }: KeptDefaults): unknown {
  if (!Array.isArray(raw)) return raw;
  return raw.map((task: unknown) =>
    isMapping(task)
      ? { ...task, scope: task.scope ?? scope, risk: task.risk ?? risk, priority: task.priority ?? priority }
      : task,
  );
}

/** An agent may add to the checks that a person has set, and raise the risk, but can take nothing away. */
function withGateOf(task: TaskSpec, gate: KeptDefaults): TaskSpec {
  const { checks = [], risk = "routine", prove, tests_first, best_of } = gate;
  const ownChecks = task.checks.filter(({ run }) => !checks.some((check) => check.run === run));
  return {
    ...task,
    checks: [...checks, ...ownChecks],
    risk: RISKS.indexOf(task.risk) < RISKS.indexOf(risk) ? risk : task.risk,
    ...(prove && { prove }),
    ...(tests_first && { tests_first }),
    ...(best_of && { best_of }),
  };
}

/**
 * Tasks that an agent has written pass the same validation as a person's, and are held to `gate`: the plan's defaults, or
 * the task whose parts they are. One may reuse the id `replacing`.
 */
export function* checkAgentTasks(
  draft: Draft,
  raw: unknown,
  gate: KeptDefaults,
  replacing?: string,
): Rule<Checked<TaskSpec[]>> {
  const existing = (yield* findTasks(draft, [...new Set(mentionedIds(raw))])).map(({ id }) => id);
  const checked = checkTasks(withDefaults(raw, gate), new Set(existing.filter((id) => id !== replacing)));
  if ("problems" in checked)
    return { mistakes: checked.problems.map(({ path, message, fix }) => `${path.join(".")}: ${message}. ${fix}`) };
  if (draft.run.tally.tasks + checked.tasks.length > MAX_TASKS)
    return { mistakes: [`A run has at most ${MAX_TASKS} tasks.`] };
  const tasks = checked.tasks.map((task) => withGateOf(task, gate));
  const unprovable = unprovableTasks(draft.run.settings, tasks).map(({ message, fix }) => `${message}. ${fix}`);
  const mistakes = [...checked.tasks.flatMap(overreach), ...unprovable];
  return mistakes.length > 0 ? { mistakes } : { value: tasks };
}

const MISTAKES_TOLD = 30;

export function describeMistakes(intro: string, mistakes: readonly string[]): string {
  return [intro, ...mistakes.slice(0, MISTAKES_TOLD)].join(mistakes.length > 1 ? "\n" : " ");
}

/** How a plan agent's lane fails when its tasks have mistakes. */
export function invalidTasks(mistakes: readonly string[]): Failure {
  return { code: "plan.invalid", message: describeMistakes("The tasks are not valid.", mistakes) };
}
