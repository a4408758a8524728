import { digestOf } from "../digest.ts";
import type { Check, ForgeCheck } from "./command-schemas.ts";
import type { Plan } from "./schema.ts";
import type { TaskSpec } from "./task-schema.ts";

/** Equal for plans that mean the same, however they were written. A released plan keeps the digest that it had. */
export function planDigest(plan: Plan): string {
  return digestOf({ ...asDigested(plan), tasks: plan.tasks.map(asDigested) });
}

export function taskDigest(task: TaskSpec): string {
  return digestOf(asDigested(task));
}

/** Released plans have one digest for `retries: 0` and for no `retries`, so what tells them apart is left out. */
function asDigested(part: { checks: readonly (Check | ForgeCheck)[] }): object {
  return { ...part, checks: part.checks.map((check) => ({ ...check, rerunsAfresh: undefined })) };
}
