import type { PlanSettings } from "./schema.ts";
import type { TaskSpec } from "./task-schema.ts";

type Generating = Pick<PlanSettings, "generated">;

export function generatedPaths({ generated = [] }: Generating): string[] {
  return generated.flatMap(({ paths }) => paths);
}

/** What a task may change: its own scope, and the generated files. */
export function allowedPaths(task: TaskSpec, settings: Generating): string[] {
  return [...task.scope, ...generatedPaths(settings)];
}
