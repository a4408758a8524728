import { z } from "zod";
import { forgeCheck, isPerTask } from "./forge-keys.ts";
import type { PlanSettings } from "./schema.ts";
import type { TaskSpec } from "./task-schema.ts";

/** To write issues and pull requests, to switch a draft, to merge, and to read what CI says. */
export const forgeRightSchema = z.enum(["issues", "pull_requests", "drafts", "merges", "ci"]);
export type ForgeRight = z.infer<typeof forgeRightSchema>;

/** What a run will ask of its forge, as far as its plan tells. */
export function forgeRightsFor(settings: PlanSettings, tasks: readonly TaskSpec[]): ForgeRight[] {
  const isNeeded: Record<ForgeRight, boolean> = {
    issues: tasks.some(({ issue }) => issue !== undefined),
    pull_requests: Boolean(settings.pull_request),
    drafts: settings.pull_request === true,
    merges: settings.merge === "auto",
    ci: isPerTask(settings) || forgeCheck(settings) !== undefined,
  };
  return forgeRightSchema.options.filter((right) => isNeeded[right]);
}

/** Whether the scope names GitHub's workflows, and does not only happen to cover them as `**` does. */
export function namesWorkflows({ scope }: TaskSpec): boolean {
  return scope.some((entry) => /^\.github\/workflows(\/|$)/.test(entry));
}
