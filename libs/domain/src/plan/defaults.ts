import { hasPlaceholder } from "./placeholders.ts";
import { keptDefaultsSchema, type WrittenDefaults, type WrittenTask } from "./task-schema.ts";

/** A task of the plan's own list, with what `defaults` adds to it. */
export interface ListedTask {
  /** Its place in that list. */
  index: number;
  task: WrittenTask;
  /** The keys that it has from `defaults`. */
  defaulted: string[];
}

/** A task's own key replaces the default, except in `agents`, where each role stands alone. */
export function applyDefaults(tasks: readonly WrittenTask[], defaults: WrittenDefaults): ListedTask[] {
  const { depends_on: awaited, ...forAwaited } = defaults;
  const awaitedIds = new Set(awaited);
  return tasks.map((own, index) => {
    // The tasks that all others wait for would otherwise wait for themselves.
    const given = awaitedIds.has(own.id) ? forAwaited : defaults;
    const task = { ...given, ...own, ...(given.agents && { agents: { ...given.agents, ...own.agents } }) };
    return { index, task, defaulted: Object.keys(given).filter((key) => !(key in own)) };
  });
}

/** The defaults that also fit a task which the plan does not list. Undefined if there are none. */
export function keptDefaults(defaults: object): Record<string, unknown> | undefined {
  const kept = Object.entries(defaults).filter(
    ([key, value]) => Object.hasOwn(keptDefaultsSchema.shape, key) && !hasPlaceholder(value),
  );
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}
