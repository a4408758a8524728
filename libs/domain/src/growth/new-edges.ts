import type { Draft } from "../run/draft.ts";
import type { Task } from "../run/records.ts";
import type { Rule } from "../run/rule.ts";
import { isFinished } from "../states.ts";

/**
 * The mistake in making `task`, or a part of it, wait for `dependencies`, if one of them waits for `task`.
 * A split task is among its parts' dependents, so its wait for them counts.
 */
export function* cycleThrough(draft: Draft, task: Task, dependencies: readonly string[]): Rule<string[]> {
  const waiting = new Set([task.id]);
  for (let frontier = dependencies.length > 0 ? [task] : []; frontier.length > 0;) {
    const next = [...new Set(frontier.flatMap(({ dependents }) => dependents))].filter((id) => !waiting.has(id));
    // A skipped task is still listed among the dependents, but waits for nothing.
    frontier = (yield* draft.tasks(next)).filter(({ state }) => !isFinished(state));
    for (const { id } of frontier) waiting.add(id);
  }
  return dependencies
    .filter((id) => waiting.has(id))
    .map((id) => `Waiting for ${id} would make a cycle, since that cannot finish before this work has.`);
}
