import { Draft } from "../draft/draft.ts";
import type { Rule } from "../draft/rule.ts";
import type { Lane } from "../records/lane.ts";
import { forgetFailures, setLastFailure, stopTrying } from "../rules/lanes/renew-retries.ts";
import type { LaneKindRules } from "./lane-kind.ts";

/**
 * Reads the forge for a watch. What it is told, and what comes of its result, reach beyond the watch's own run, which
 * is all that a rule sees. So the store adds both, the second in the transaction that ends the lane.
 */
export const watchLane: LaneKindRules<"watch"> = {
  station: "land",

  // oxlint-disable-next-line require-yield -- A rule is a generator even where it has nothing to read.
  *assign(_draft, lane, basics) {
    return { ...basics, kind: "watch", look: lane.number };
  },

  onSuccess: { found_issues: endLook, found_remarks: endLook },

  /** A watch is never parked, since its next tick tries again anyway. */
  onFailure(draft, lane, { next, reason }) {
    return next === "retry" ? setLastFailure(draft, lane.owner, reason) : stopTrying(draft, lane.owner, reason);
  },
};

function endLook(draft: Draft, lane: Lane): Rule {
  return forgetFailures(draft, lane.owner);
}
