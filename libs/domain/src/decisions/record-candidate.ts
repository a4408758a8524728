import { Draft } from "../draft/draft.ts";
import { heldLane } from "../draft/owner-queries.ts";
import type { Rule } from "../draft/rule.ts";
import type { CandidateStack } from "../records/candidate.ts";
import type { LeaseKey } from "../records/lane.ts";
import { candidateOfLane, stillWaiting } from "../rules/landing/candidates.ts";

/**
 * The point of no return. Once this says true, the push may arrive at any time, so nothing else happens to these
 * tasks until a lane has seen the target either hold the candidate or move on without it.
 */
export function* recordCandidate(draft: Draft, lease: LeaseKey, stack: CandidateStack): Rule<boolean> {
  const lane = yield* heldLane(draft, lease);
  if (lane?.kind !== "land") return false;
  const candidate = yield* candidateOfLane(draft, lane);
  if (candidate.status.state === "recorded") return candidate.status.stack.tip === stack.tip;
  if (lane.stopRequested) return false;
  if ((yield* stillWaiting(draft, lane, stack.landings)).length < stack.landings.length) return false;

  draft.candidates.change(candidate, { status: { state: "recorded", stack, inDoubt: false } });
  draft.emit("landing.recorded", { lane: lane.id, kind: lane.kind, message: stack.tip });
  return true;
}
