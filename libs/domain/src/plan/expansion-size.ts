import type { ListedTask } from "./defaults.ts";
import { itemOf, placeholdersIn } from "./placeholders.ts";
import type { Problem } from "./problem.ts";
import { MAX_PLAN_BYTES, MAX_PLAN_VALUES } from "./schema.ts";
import { MAX_TASKS, type WrittenTask } from "./task-schema.ts";

// A few lines can stand for gigabytes. So the size of an expansion is worked out by arithmetic, before it is built.

interface Size {
  bytes: number;
  values: number;
}

const NOTHING: Size = { bytes: 0, values: 0 };

function sum(sizes: readonly Size[]): Size {
  return sizes.reduce((a, b) => ({ bytes: a.bytes + b.bytes, values: a.values + b.values }), NOTHING);
}

function valuesIn(value: unknown): number {
  if (typeof value !== "object" || value === null) return 1;
  return Object.values(value).reduce<number>((count, child) => count + valuesIn(child), 1);
}

function sizeOf(value: unknown): Size {
  return { bytes: Buffer.byteLength(JSON.stringify(value)), values: valuesIn(value) };
}

function times(count: number, { bytes, values }: Size): Size {
  return { bytes: count * bytes, values: count * values };
}

/** Of one copy of `template` for each item, with the placeholders filled in. */
function sizeOfCopies(template: unknown, items: readonly string[]): Size {
  const growth = { item: 0, name: 0 };
  for (const { item, name } of items.map(itemOf)) {
    growth.item += Buffer.byteLength(item) - "{item}".length;
    growth.name += Buffer.byteLength(name) - "{name}".length;
  }
  const { bytes, values } = times(items.length, sizeOf(template));
  return { bytes: placeholdersIn(template).reduce((total, which) => total + growth[which], bytes), values };
}

/** `idsOf` has the size of each template's ids, which a single task that waits for the template has to list. */
function sizeOfExpanded({ for_each, canary = 0, ...task }: WrittenTask, idsOf: ReadonlyMap<string, Size>): Size {
  if (!Array.isArray(for_each))
    return sum([sizeOf(task), ...(task.depends_on ?? []).map((id) => idsOf.get(id) ?? NOTHING)]);
  const waiting = Math.max(0, for_each.length - canary);
  return sum([sizeOfCopies(task, for_each), times(waiting, sizeOfCopies(task.id, for_each.slice(0, canary)))]);
}

function tooManyTasks(listed: readonly ListedTask[]): Problem | null {
  const countOf = ({ task }: ListedTask): number => (Array.isArray(task.for_each) ? task.for_each.length : 1);
  const count = listed.reduce((total, each) => total + countOf(each), 0);
  if (count <= MAX_TASKS) return null;
  const largest = listed.reduce((most, each) => (countOf(each) > countOf(most) ? each : most));
  return {
    path: ["tasks", largest.index, "for_each"],
    message: `with for_each expanded there are ${count} tasks, and the most is ${MAX_TASKS}`,
    fix: "Take fewer or larger items, such as folders in place of files, or split the work into several plans.",
  };
}

/** Holds the plan to the limits that it would meet if it were written out. */
export function expansionTooLarge(settings: object, listed: readonly ListedTask[]): Problem | null {
  const excess = tooManyTasks(listed);
  if (excess) return excess;

  const idsOf = new Map<string, Size>();
  for (const { id, for_each } of listed.map(({ task }) => task)) {
    if (Array.isArray(for_each)) idsOf.set(id, sum([idsOf.get(id) ?? NOTHING, sizeOfCopies(id, for_each)]));
  }
  let size = sizeOf(settings);
  for (const { index, task } of listed) {
    size = sum([size, sizeOfExpanded(task, idsOf)]);
    if (size.bytes <= MAX_PLAN_BYTES && size.values <= MAX_PLAN_VALUES) continue;
    const fewerCanaries =
      (task.canary ?? 0) > 1 ? " Each waiting task lists every canary, so a lower canary helps too." : "";
    return {
      path: ["tasks", index],
      message: `with for_each and defaults written out, the plan is over 10 MiB or ${MAX_PLAN_VALUES} values`,
      fix: `Move text that all tasks share to context, or split the work into several plans.${fewerCanaries}`,
    };
  }
  return null;
}
