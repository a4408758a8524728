import { isPerTask } from "./forge-keys.ts";
import { traitsOf } from "./mode.ts";
import type { Problem } from "./problem.ts";
import type { PlanSettings } from "./schema.ts";
import type { TaskSpec } from "./task-schema.ts";

/** The keys that only one of the two ways to the target can honour: the gate, or a pull request for each task. */
export function deliveryProblems(settings: PlanSettings, tasks: readonly TaskSpec[]): Problem[] {
  if (!isPerTask(settings)) {
    if (settings.merge === undefined) return [];
    const message = "only a task's own pull request is merged by Laneway, or waited for";
    return [{ path: ["merge"], message, fix: "Set `pull_request: per_task`, or remove `merge`." }];
  }

  const syncs = [
    ...((settings.sync ?? "never") === "never" ? [] : [["sync"]]),
    ...tasks.flatMap((task, index) => (traitsOf(task).mergeMethod === "merge" ? [["tasks", index, "mode"]] : [])),
  ];
  const forgeChecks = settings.checks.flatMap((check, index) => ("forge" in check ? [["checks", index]] : []));
  return [
    ...syncs.map((path) => ({
      path,
      message: "with `pull_request: per_task`, Laneway does not write the target, and so cannot merge base into it",
      fix: "Remove it. To work on base itself, make that the `target`.",
    })),
    ...forgeChecks.map((path) => ({
      path,
      message: "with `pull_request: per_task`, the forge's CI judges each pull request in any case",
      fix: "Remove this check.",
    })),
  ];
}
