import type { BatchEntry } from "../lanes/assignment.ts";
import { laneRef } from "../lanes/kinds.ts";
import { agentFor } from "../lanes/open-lane.ts";
import { traitsOf } from "../plan/mode.ts";
import type { Draft } from "../run/draft.ts";
import type { Lane, Run } from "../run/records.ts";
import { read, type Rule } from "../run/rule.ts";
import { changeOf } from "../tasks/change.ts";

/** A red batch costs about log2 of its length in check runs, and holds up everything in it meanwhile. */
export const LONGEST_BATCH = 64;

export function chooseBatch({ candidate, landingQueue }: Run): string[] {
  return candidate ? candidate.landings.map(({ task }) => task) : landingQueue.slice(0, LONGEST_BATCH);
}

export function* passengersOf(draft: Draft, lane: Lane): Rule<BatchEntry[]> {
  const tasks = (yield* draft.tasks(lane.batch)).filter(({ state }) => state === "landing");
  const oldest = Math.min(draft.run.landings, ...tasks.map((task) => task.landingsBefore));
  const landed = oldest < draft.run.landings ? yield* read((source) => source.checksLandedAfter(oldest)) : [];
  return tasks.map((task) => {
    const inheritedChecks = landed
      .filter(({ landing }) => landing > task.landingsBefore)
      .map(({ check }) => check)
      .filter(({ run }) => !task.spec.checks.some((own) => own.run === run));
    return {
      id: task.id,
      title: task.spec.title,
      isSync: traitsOf(task.spec).mergeMethod === "merge",
      change: changeOf(task),
      checks: [...task.spec.checks, ...inheritedChecks],
      inheritedChecks,
      summary: task.summary,
      agent: agentFor(draft.run, "build", task),
      refs: task.buildLanes.map(laneRef),
    };
  });
}
