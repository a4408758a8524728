import { Draft } from "../draft/draft.ts";
import { findLane, nextCandidate } from "../draft/owner-queries.ts";
import type { Rule } from "../draft/rule.ts";
import type { Failure } from "../records/failure.ts";
import { isWrittenByAgent, type LaneResult } from "../records/lane-result.ts";
import type { Reason } from "../records/reason.ts";
import { isFinished } from "../records/states.ts";
import { statusAfterFailure } from "../rules/landing/candidates.ts";
import { closeLane } from "../rules/lanes/close-lane.ts";
import { closeGate } from "../rules/run/halt.ts";
import { setRunStatus } from "../rules/run/run-status.ts";
import { endLane } from "./end-lane.ts";

// What a scheduler does once a decision has thrown. Without these, the same claim or sweep would meet the same error
// again and again, and one run would hold up all the others.

/** A rule has thrown over this lane, which pays for it like any failure: with a deferral, and in the end with a person. */
export function* failLaneOverBug(draft: Draft, id: string, error: string): Rule {
  const lane = yield* findLane(draft, id);
  if (lane && lane.state !== "ended") yield* endLane(draft, lane, failureOverBug(error));
}

/** For when even that throws. It runs as few rules as it can, and opens no lane. */
export function* parkRunOverBug(draft: Draft, laneId: string | null, error: string): Rule {
  if (isFinished(draft.run.status.state)) return;
  const failure = failureOverBug(error);
  const reason: Reason = { ...failure, remedy: { type: "resume" } };

  const lane = laneId === null ? undefined : yield* findLane(draft, laneId);
  if (lane && lane.state !== "ended") yield* closeLane(draft, lane, failure);
  // A watch is never parked. Its next tick tries again.
  if (draft.run.status.state === "watching") return;
  const candidate = yield* nextCandidate(draft);
  if (candidate?.status.state === "recorded" && candidate.id === lane?.owner)
    draft.candidates.change(candidate, { status: statusAfterFailure(candidate.status, failure) });

  // A cancel that cannot be finished is called off too, since nothing else would ever move the run again.
  draft.changeRun({ halt: null });
  yield* closeGate(draft, reason);
  if (draft.run.tally.liveLanes > 0) return;
  draft.changeRun({ halt: null });
  setRunStatus(draft, { state: "needs_human", reason });
}

/** How a lane fails over the error. If its `result` was the cause, and an agent wrote that, the agent pays. */
export function failureOverBug(error: string, result?: LaneResult): Failure {
  const why = error.slice(0, 1000);
  if (result && isWrittenByAgent(result))
    return { code: "agent.failed", message: `The agent's result could not be stored: ${why}` };
  return { code: "rule.failed", message: `The scheduler met an unexpected error: ${why}` };
}
