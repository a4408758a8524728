import type { Draft } from "../run/draft.ts";
import type { Lane } from "../run/records.ts";
import type { Rule } from "../run/rule.ts";
import { closeLane } from "./close-lane.ts";

/** Withdraws a lane that nobody has claimed, or asks its worker to save the work and finish. */
export function* stopLane(draft: Draft, lane: Lane): Rule {
  const mustFinishPush = lane.kind === "land" && draft.run.candidate !== null;
  if (mustFinishPush || lane.stopRequested) return;
  if (lane.state === "claimed") draft.changeLane(lane, { stopRequested: true });
  else yield* closeLane(draft, lane, { code: "lane.stopped", message: "Withdrawn before it started." });
}
