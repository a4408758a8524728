import { attemptsAtOnce } from "./judging.ts";
import { traitsOf } from "./mode.ts";
import type { PlanSettings } from "./schema.ts";
import type { TaskSpec } from "./task-schema.ts";

const DEFAULT_GATE_PARALLEL = 4;

/** How many candidates may be verified at once. The default is not in the schema, so that digests stay as they are. */
export function gateParallel({ gate }: Pick<PlanSettings, "gate">): number {
  return gate?.parallel ?? DEFAULT_GATE_PARALLEL;
}

/**
 * Whether others may start on the task's work as soon as that is accepted. With no check to run, its landing is only a
 * push, which is quicker to wait for. A merge of base is history too, which a copy of its files would lack.
 */
export function mayBeBuiltOn(task: TaskSpec, settings: Pick<PlanSettings, "checks">): boolean {
  if (task.lands_first) return false;
  return traitsOf(task).mergeMethod === "squash" && settings.checks.length + task.checks.length > 0;
}

/**
 * Whether the task may start on work that is accepted but has not landed. Every other task reads the target itself.
 * Several attempts at once are too dear to be staked on work that may yet go back.
 */
export function mayBuildOnAccepted(task: TaskSpec): boolean {
  return traitsOf(task).mergeMethod === "squash" && task.suspect === undefined && attemptsAtOnce(task) === 1;
}
