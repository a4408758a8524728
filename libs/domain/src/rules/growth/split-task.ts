import { Draft } from "../../draft/draft.ts";
import type { Rule } from "../../draft/rule.ts";
import { changesFiles } from "../../plan/mode.ts";
import type { TaskSpec } from "../../plan/task-schema.ts";
import { isMapping } from "../../plan/shape.ts";
import type { Task } from "../../records/task.ts";
import { scopeCovers } from "../../scope/scope.ts";
import { addTasks, linkDependencies } from "../tasks/add-tasks.ts";
import { changeTask, setTaskStatus } from "../tasks/task-status.ts";
import { checkAgentTasks, type Checked } from "./agent-tasks.ts";
import { cycleThrough } from "./new-edges.ts";

export const MOST_PARTS = 8;
export const DEEPEST_SPLIT = 3;

/** A part keeps its parent's dependencies and agents, as it does its gate. */
function inherit(part: TaskSpec, parent: TaskSpec): TaskSpec {
  return {
    ...part,
    depends_on: [...new Set([...parent.depends_on, ...part.depends_on])],
    agents: parent.agents,
    // A canary that the plan agent has rewritten is still one.
    ...(parent.lands_first && { lands_first: true }),
  };
}

/** Tasks that are to take `parent`'s place. With `mayReplace`, that may be one task under the parent's own id. */
export function* checkParts(draft: Draft, parent: Task, raw: unknown, mayReplace = false): Rule<Checked<TaskSpec[]>> {
  const replaces =
    mayReplace && Array.isArray(raw) && raw.length === 1 && isMapping(raw[0]) && String(raw[0].id) === parent.id;
  if (!replaces && parent.depth >= DEEPEST_SPLIT)
    return { mistakes: [`Splits go at most ${DEEPEST_SPLIT} levels deep.`] };
  if (Array.isArray(raw) && raw.length > MOST_PARTS)
    return { mistakes: [`A task splits into at most ${MOST_PARTS} parts.`] };
  const checked = yield* checkAgentTasks(draft, raw, parent.spec, replaces ? parent.id : undefined);
  if ("mistakes" in checked) return checked;

  const parts = checked.value;
  const changing = parts.filter(changesFiles);
  const mistakes = changing
    .filter(({ scope }) => !scopeCovers(parent.spec.scope, scope, { extensionMeansFile: true }))
    .map(({ id }) => `The scope of ${id} must stay inside ${parent.spec.scope.join(", ")}.`);
  // Advice meets no check, no review and no approval, so a task made of nothing else would be done without any.
  if (changing.length === 0) mistakes.push("The task is a change, and advice alone cannot take its place.");
  mistakes.push(...(yield* cycleThrough(draft, parent, [...new Set(parts.flatMap((part) => part.depends_on))])));
  return mistakes.length > 0 ? { mistakes } : { value: parts.map((part) => inherit(part, parent.spec)) };
}

/** The parent gives up its locks and its place, and waits for its parts. Its dependents go on waiting for it. */
export function* splitTask(draft: Draft, parent: Task, parts: readonly TaskSpec[]): Rule {
  changeTask(draft, parent, { parts: parts.map(({ id }) => id) });
  setTaskStatus(draft, parent, { state: "expanded" });
  yield* addTasks(draft, parts, parent);
  yield* linkDependencies(draft, [parent]);
}
