import { keptDefaults } from "./defaults.ts";
import { isMapping } from "./shape.ts";

/** These belong to the plan's own tasks. */
const ABOUT_ITS_TASKS = ["title", "goal", "final_review", "tasks"];

/** A written plan's way of working, for tasks that come from somewhere else, such as issues. */
export function settingsOnly(written: Readonly<Record<string, unknown>>): Record<string, unknown> {
  const settings = Object.fromEntries(Object.entries(written).filter(([key]) => !ABOUT_ITS_TASKS.includes(key)));
  // So do the defaults that name those tasks or their items.
  if (isMapping(settings.defaults)) settings.defaults = keptDefaults(settings.defaults);
  return settings;
}
