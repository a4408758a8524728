import { Draft } from "../draft/draft.ts";
import { findLane } from "../draft/owner-queries.ts";
import type { Rule } from "../draft/rule.ts";
import { later } from "../duration.ts";
import type { LaneOrder } from "../lane-kinds/lane-kind.ts";
import { LANE_KINDS } from "../lane-kinds/table.ts";
import type { LaneBasics } from "../protocol/briefs.ts";
import { PROTECTED_BY } from "../protocol/capabilities.ts";
import type { Lane } from "../records/lane.ts";
import { settleAgent } from "../rules/agents/fallback.ts";
import { countsAgainstLimit } from "../rules/lanes/close-lane.ts";
import { budgetOverrun, settingsWithinBudgets } from "../rules/run/shared-budgets.ts";
import { addToTally } from "../rules/tally.ts";
import { advance } from "./advance.ts";

export interface Claim {
  lane: string;
  worker: string;
  capabilities: readonly string[];
  tokenHash: string;
  leaseMs: number;
}

/** `spent`: the claim's token has won a lane before, and that lane has ended. */
export type ClaimOutcome = { status: "assigned"; order: LaneOrder } | { status: "none" | "spent" };

/** Leases a startable lane. The claim that already holds the lane gets the same answer again. */
export function* claimLane(draft: Draft, claim: Claim): Rule<ClaimOutcome> {
  const lane = yield* findLane(draft, claim.lane);
  // Another run may have used up a budget since the lane was opened. This run is then parked, and the lane withdrawn.
  if (lane?.state === "startable" && countsAgainstLimit(lane) && (yield* budgetOverrun(draft))) yield* advance(draft);

  const isAble = lane?.needs.every((need) => claim.capabilities.includes(need));
  if (lane?.state === "startable" && isAble) yield* lease(draft, lane, claim);
  if (lane?.tokenHash !== claim.tokenHash) return { status: "none" };
  if (lane.state === "ended") return { status: "spent" };

  const { id: run, repo, target } = draft.run;
  const settings = countsAgainstLimit(lane) ? yield* settingsWithinBudgets(draft) : draft.run.settings;
  const basics: LaneBasics = { lane: lane.id, run, taskId: lane.task, repo, target, round: lane.round, settings };
  return { status: "assigned", order: yield* LANE_KINDS[lane.kind].assign(draft, lane, basics) };
}

function* lease(draft: Draft, lane: Lane, { worker, capabilities, tokenHash, leaseMs }: Claim): Rule {
  const { now } = draft;
  draft.lanes.change(lane, { state: "claimed", worker, tokenHash, claimedAt: now, expiresAt: later(now, leaseMs) });
  draft.changeRun({ lastClaimAt: now });
  addToTally(draft, { runningLanes: 1 });
  const protection = capabilities.find((name) => name.startsWith(PROTECTED_BY));
  draft.emit("lane.claimed", { task: lane.task, lane: lane.id, kind: lane.kind, code: protection?.slice(0, 100) });
  yield* settleAgent(draft, lane);
  const { onClaim } = LANE_KINDS[lane.kind];
  if (onClaim) yield* onClaim(draft, lane, capabilities);
}
