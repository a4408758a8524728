import { Draft } from "../../draft/draft.ts";
import { liveLanesOf, recordedStack } from "../../draft/owner-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import { findTask } from "../../draft/task-queries.ts";
import { isConclusive, isFailure, type LaneResult } from "../../records/lane-result.ts";
import type { Lane } from "../../records/lane.ts";
import type { Owner } from "../../records/owner.ts";
import { ownersOf, type Task } from "../../records/task.ts";
import { addToTally } from "../tally.ts";

/** Lanes that may run an agent count against `limits.lanes`. Those of the gate and the forge do not. */
export function countsAgainstLimit({ station }: Lane): boolean {
  return station !== "land";
}

/** Ends the lane, and has its task looked at again. What its result means is the caller's business. */
export function* closeLane(draft: Draft, lane: Lane, result: LaneResult): Rule {
  const wasRunning = lane.state === "claimed";
  const isRefunded = countsAgainstLimit(lane) && (lane.isOutdated || !isConclusive(result));
  draft.lanes.change(lane, { state: "ended", result, endedAt: draft.now });
  addToTally(draft, { liveLanes: -1, runningLanes: wasRunning ? -1 : 0, lanesSpent: isRefunded ? -1 : 0 });

  const message = isFailure(result) ? result.message : null;
  draft.emit("lane.ended", { task: lane.task, lane: lane.id, kind: lane.kind, code: result.code, message });
  if (lane.task !== null) draft.toRevisit.add(yield* findTask(draft, lane.task));
}

/** What the owner's lane was opened for has been dropped. It is stopped, and its result counts for nothing. */
export function* outdateLaneOf(draft: Draft, owner: Owner): Rule {
  for (const lane of yield* liveLanesOf(draft, [owner])) {
    draft.lanes.change(lane, { isOutdated: true });
    yield* stopLane(draft, lane);
  }
}

export function* outdateLanesOfTask(draft: Draft, task: Task): Rule {
  for (const owner of ownersOf(task)) yield* outdateLaneOf(draft, owner);
}

/** Withdraws a lane that nobody has claimed, or asks its worker to save the work and finish. */
export function* stopLane(draft: Draft, lane: Lane): Rule {
  const mustFinishPush = lane.kind === "land" && !lane.isOutdated && (yield* recordedStack(draft)) !== null;
  if (mustFinishPush || lane.stopRequested) return;
  if (lane.state === "claimed") draft.lanes.change(lane, { stopRequested: true });
  else yield* closeLane(draft, lane, { code: "lane.stopped", message: "Withdrawn before it started." });
}
