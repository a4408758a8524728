import { locksOf } from "../scope/scope.ts";
import { footprintOf, type Footprint } from "../scope/start-round.ts";
import { generatedPaths } from "./generated.ts";
import { changesFiles } from "./mode.ts";
import type { PlanSettings } from "./schema.ts";
import type { TaskSpec } from "./task-schema.ts";

/** Generated files are no part of it, even when it is exclusive, since their conflicts settle themselves. */
export function footprintOfTask(task: TaskSpec, settings: PlanSettings, exclusive = false): Footprint {
  const scope = changesFiles(task) ? locksOf(task.scope, generatedPaths(settings)) : [];
  return footprintOf(scope, settings.shared, exclusive);
}
