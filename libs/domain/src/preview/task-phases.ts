import { shellChecks } from "../plan/forge-keys.ts";
import { changesFiles, traitsOf } from "../plan/mode.ts";
import type { PlanSettings } from "../plan/schema.ts";
import type { TaskSpec } from "../plan/task-schema.ts";
import type { Assumptions } from "./preview.ts";
import type { Activity } from "./time-breakdown.ts";

export interface Phase {
  activity: Activity;
  lengthMs: number;
}

/** What a task does while it is in flight, if nothing goes wrong: up to its acceptance, and from then on. */
export function phasesOf(
  task: TaskSpec,
  settings: PlanSettings,
  { agent_ms, checks_ms }: Assumptions,
): { work: Phase[]; landing: Phase[] } {
  const agent: Phase = { activity: "agents", lengthMs: agent_ms };
  const checks: Phase = { activity: "checks", lengthMs: checks_ms };
  if (traitsOf(task).work === "group") return { work: [], landing: [] };
  if (!changesFiles(task)) return { work: [agent], landing: [] };

  const triage = task.suspect === undefined ? [] : [agent];
  const judges = [
    ...(task.risk === "routine" ? [] : [agent]),
    ...(task.checks.length + shellChecks(settings).length > 0 ? [checks] : []),
  ];
  // Where nothing goes wrong, the review agent soon runs beside the checks, and only the slower one counts.
  const slower = judges.toSorted((a, b) => b.lengthMs - a.lengthMs).slice(0, 1);
  const review = settings.gate?.review === "after_checks" ? judges.toReversed() : slower;
  const landing = task.checks.length + settings.checks.length > 0 ? [checks] : [];
  return { work: [...triage, agent, ...review], landing };
}

export function lengthOf(phases: readonly Phase[]): number {
  return phases.reduce((sum, { lengthMs }) => sum + lengthMs, 0);
}
