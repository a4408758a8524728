import { isMapping, settingsOnly } from "@laneway/domain";
import { readPlan, type ReadPlan } from "./read-plan.ts";

type Settings = Record<string, unknown>;

/** A plan is not valid without a task. */
const STAND_IN_TASKS = [{ id: "placeholder" }];

/** Makes a whole plan of one that has only settings. The stand-in takes the plan's `defaults`, as any task would. */
export function withStandInTask(written: unknown): unknown {
  if (!isMapping(written) || written.goal) return written;
  const tasks = written.tasks ?? [];
  if (!Array.isArray(tasks) || tasks.length > 0) return written;
  return { ...settingsOnly(written), tasks: [{ id: "any-task" }] };
}

/**
 * Reads only a plan's way of working, for tasks that come from somewhere else. `plan` has a stand-in for those, and
 * `document` has none. `adjust` may change the settings before they are checked.
 */
export function readPlanSettings(
  bytes: Uint8Array,
  name: string,
  adjust = (settings: Settings): unknown => settings,
): ReadPlan {
  const { plan, document } = readPlan(bytes, {
    name,
    adjust: (written) => (isMapping(written) ? adjust({ ...settingsOnly(written), tasks: STAND_IN_TASKS }) : written),
  });
  return { plan, document: settingsOnly(document) };
}
