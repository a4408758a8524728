import type { Check } from "./command-schemas.ts";
import { shellChecks } from "./forge-keys.ts";
import { isKnownByItsId } from "./mode.ts";
import type { Problem } from "./problem.ts";
import type { PlanSettings } from "./schema.ts";
import type { TaskSpec } from "./task-schema.ts";

// `defaults` gives these keys to every task. They bear only on one that makes a change of its own, and so not on advice,
// a merge of base or a revert.

export function mustProve(task: TaskSpec): boolean {
  return task.prove === true && isKnownByItsId(task);
}

export function writesTestsFirst(task: TaskSpec): boolean {
  return task.tests_first === true && isKnownByItsId(task);
}

export function attemptsAtOnce(task: TaskSpec): number {
  return isKnownByItsId(task) ? (task.best_of ?? 1) : 1;
}

/** The checks that an agent may be shown. */
export function visibleChecks(checks: readonly Check[]): Check[] {
  return checks.filter(({ hidden }) => !hidden);
}

export function hasHiddenCheck(checks: readonly Check[]): boolean {
  return checks.some(({ hidden }) => hidden);
}

/** The tasks whose tests no check would run. */
export function unprovableTasks(settings: Pick<PlanSettings, "checks">, tasks: readonly TaskSpec[]): Problem[] {
  if (visibleChecks(shellChecks(settings)).length > 0) return [];
  return tasks.flatMap((task, index) => {
    if (!(mustProve(task) || writesTestsFirst(task)) || visibleChecks(task.checks).length > 0) return [];
    const key = mustProve(task) ? "prove" : "tests_first";
    return {
      path: ["tasks", index, key],
      message: `task ${task.id} has ${key}, but no check that could run its tests`,
      fix: "Give it, or the plan, a check that is not hidden.",
    };
  });
}
