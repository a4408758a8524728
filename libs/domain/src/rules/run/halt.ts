import { Draft } from "../../draft/draft.ts";
import { liveLanes, nextCandidate } from "../../draft/owner-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import type { Lane } from "../../records/lane.ts";
import type { Reason } from "../../records/reason.ts";
import type { HaltReach } from "../../records/run.ts";
import { stopLane } from "../lanes/close-lane.ts";
import { stopTrying } from "../lanes/renew-retries.ts";

const SEVERITY: Record<HaltReach, number> = { nothing: 0, new_work: 1, agents: 2, everything: 3 };

function isStoppedBy(stops: HaltReach, lane: Lane): boolean {
  switch (stops) {
    case "nothing":
      return false;
    case "new_work":
      return lane.state === "startable" && lane.station === "build";
    case "agents":
      return lane.station !== "land";
    case "everything":
      return true;
  }
}

export function* stopLanes(draft: Draft, stops: HaltReach): Rule {
  for (const lane of yield* liveLanes(draft)) {
    if (isStoppedBy(stops, lane)) yield* stopLane(draft, lane);
  }
}

/** Parks the run once its lanes have ended. Of two causes, the one that stops more is kept. */
export function* parkRun(draft: Draft, stops: HaltReach, reason: Reason): Rule {
  const { halt } = draft.run;
  if (halt && SEVERITY[halt.stops] >= SEVERITY[stops]) return;
  draft.changeRun({ halt: { into: "needs_human", stops, reason } });
  draft.emit("run.halting", { code: reason.code, message: reason.message });
  yield* stopLanes(draft, stops);
}

/** The gate cannot go on. That overrides even a cancel while a push may still arrive, since its answer is unknown. */
export function* closeGate(draft: Draft, reason: Reason): Rule {
  const candidate = yield* nextCandidate(draft);
  if (candidate?.status.state === "recorded") {
    yield* stopTrying(draft, candidate.id, reason);
    draft.changeRun({ halt: null });
  }
  yield* parkRun(draft, "everything", reason);
}
