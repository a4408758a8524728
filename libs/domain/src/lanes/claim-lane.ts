import { later } from "../duration.ts";
import { chooseBatch } from "../landing/batch.ts";
import type { Draft } from "../run/draft.ts";
import type { Lane } from "../run/records.ts";
import type { Rule } from "../run/rule.ts";
import { assign } from "./assign.ts";
import type { ClaimReply } from "./messages.ts";
import { takeDue } from "../publishing/publish-lane.ts";

export interface Claim {
  lane: string;
  worker: string;
  tokenHash: string;
  leaseMs: number;
}

/** Leases a startable lane. The claim that already holds the lane gets the same answer again. */
export function* claimLane(draft: Draft, { lane: id, worker, tokenHash, leaseMs }: Claim): Rule<ClaimReply> {
  const lane = yield* draft.lane(id);
  if (lane?.state === "startable") {
    const expiresAt = later(draft.now, leaseMs);
    draft.changeLane(lane, { state: "claimed", worker, tokenHash, claimedAt: draft.now, expiresAt });
    draft.changeRun({ lastClaimAt: draft.now });
    yield* settleInputs(draft, lane);
  }
  if (lane?.tokenHash !== tokenHash) return { status: "none" };
  if (lane.state === "ended") return { status: "spent" };
  return { status: "assigned", assignment: yield* assign(draft, lane), leaseMs };
}

/** What a lane works on is settled as late as it can be, so that it starts from the newest head. */
function* settleInputs(draft: Draft, lane: Lane): Rule {
  const { head, landings } = draft.run;
  if (lane.kind === "land") draft.changeLane(lane, { batch: chooseBatch(draft.run) });
  if (lane.kind === "publish") takeDue(draft);
  if (lane.kind !== "build" || lane.task === null) return;
  const task = yield* draft.task(lane.task);
  draft.changeTask(task, { buildLanes: [...task.buildLanes, lane.id] });
  if (task.work === null) draft.changeTask(task, { base: head, landingsBefore: landings });
  if (task.base === head) draft.changeTask(task, { stale: false });
}
