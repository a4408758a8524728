import { heldLane, type LeaseKey } from "../lanes/record-progress.ts";
import type { Candidate } from "../lanes/results.ts";
import type { Draft } from "../run/draft.ts";
import type { Lane, Task } from "../run/records.ts";
import type { Rule } from "../run/rule.ts";

/** The task, if it is in this lane's batch and still waits to land with exactly that commit. */
export function* passenger(
  draft: Draft,
  lane: Lane,
  { task: id, work }: { task: string; work: string },
): Rule<Task | null> {
  const [task] = lane.batch.includes(id) ? yield* draft.tasks([id]) : [];
  return task?.state === "landing" && task.work === work ? task : null;
}

/**
 * The point of no return. Once this says true, the push may arrive at any time, so nothing else happens to these
 * tasks until a lane has seen the target either hold the candidate or move on without it.
 */
export function* recordCandidate(draft: Draft, lease: LeaseKey, candidate: Candidate): Rule<boolean> {
  const lane = yield* heldLane(draft, lease);
  if (lane?.kind !== "land") return false;
  if (draft.run.candidate !== null) return draft.run.candidate.tip === candidate.tip;
  if (lane.stopRequested) return false;

  yield* draft.tasks(lane.batch);
  for (const landing of candidate.landings) {
    if ((yield* passenger(draft, lane, landing)) === null) return false;
  }
  draft.changeRun({ candidate: { ...candidate, inDoubt: false } });
  draft.emit("landing.recorded", { lane: lane.id, kind: lane.kind, message: candidate.tip });
  return true;
}
