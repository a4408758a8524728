import type { Draft } from "../run/draft.ts";
import type { Lane } from "../run/records.ts";
import type { Rule } from "../run/rule.ts";
import { remedyFor } from "./causes.ts";
import { isGate } from "./kinds.ts";
import { isFailure, type LaneResult } from "./results.ts";
import { changePublishing } from "../publishing/state.ts";

/** False when the lane was stopped, cut off or held, which says nothing about the work or the agent. */
export function isConclusive(result: LaneResult): boolean {
  return !isFailure(result) || !["deferrals", "hold_agent", "start_again", "park_run"].includes(remedyFor(result.code));
}

/** Ends the lane and detaches it from its task or gate. What its result means is the caller's business. */
export function* closeLane(draft: Draft, lane: Lane, result: LaneResult): Rule {
  draft.changeLane(lane, { state: "ended", result, endedAt: draft.now });
  if (isGate(lane.kind)) return draft.changeRun({ gateLane: null });
  if (lane.kind === "publish") return changePublishing(draft, { lane: null });
  if (!isConclusive(result)) draft.changeRun({ lanesSpent: draft.run.lanesSpent - 1 });
  if (lane.task !== null) draft.changeTask(yield* draft.task(lane.task), { lane: null });
  else if (draft.run.duty?.lane === lane.id) draft.changeRun({ duty: { ...draft.run.duty, lane: null } });
}
