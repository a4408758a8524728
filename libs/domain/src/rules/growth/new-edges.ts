import { Draft } from "../../draft/draft.ts";
import type { Rule } from "../../draft/rule.ts";
import { findTasks } from "../../draft/task-queries.ts";
import { isFinished } from "../../records/states.ts";
import type { Task } from "../../records/task.ts";

/**
 * The mistake in making `task`, or a part of it, wait for `dependencies`, if one of them waits for `task`.
 * A split task is among its parts' dependents, so its wait for them counts.
 */
export function* cycleThrough(draft: Draft, task: Task, dependencies: readonly string[]): Rule<string[]> {
  const waiting = new Set([task.id]);
  let frontier = dependencies.length > 0 ? [task] : [];
  while (frontier.length > 0) {
    const next = [...new Set(frontier.flatMap(({ dependents }) => dependents))].filter((id) => !waiting.has(id));
    // A skipped task is still listed among the dependents, but waits for nothing.
    frontier = (yield* findTasks(draft, next)).filter(({ status }) => !isFinished(status.state));
    for (const { id } of frontier) waiting.add(id);
  }
  return dependencies
    .filter((id) => waiting.has(id))
    .map((id) => `Waiting for ${id} would make a cycle, since that cannot finish before this work has.`);
}
