import { stationOf } from "../lanes/kinds.ts";
import { stopLane } from "../lanes/stop-lane.ts";
import type { Reason } from "../refusal.ts";
import type { Draft } from "./draft.ts";
import type { Halt, Lane } from "./records.ts";
import type { Rule } from "./rule.ts";

const SEVERITY: Record<Halt["stops"], number> = { nothing: 0, new_work: 1, agents: 2, everything: 3 };

function isStoppedBy(stops: Halt["stops"], lane: Lane): boolean {
  switch (stops) {
    case "nothing":
      return false;
    case "new_work":
      return lane.state === "startable" && stationOf(lane.kind) === "build";
    case "agents":
      return stationOf(lane.kind) !== "land";
    case "everything":
      return true;
  }
}

export function* stopLanes(draft: Draft, stops: Halt["stops"]): Rule {
  for (const lane of yield* draft.liveLanes()) {
    if (isStoppedBy(stops, lane)) yield* stopLane(draft, lane);
  }
}

/** Parks the run once its lanes have ended. Of two causes, the one that stops more is kept. */
export function* parkRun(draft: Draft, stops: Halt["stops"], reason: Reason): Rule {
  const { halt } = draft.run;
  if (halt && SEVERITY[halt.stops] >= SEVERITY[stops]) return;
  draft.changeRun({ halt: { into: "needs_human", stops, reason } });
  draft.emit("run.halting", { code: reason.code, message: reason.message });
  yield* stopLanes(draft, stops);
}

/** The gate cannot go on. That overrides even a cancel while a push may still arrive: its answer is unknown. */
export function* closeGate(draft: Draft, reason: Reason): Rule {
  draft.changeRun({ gateClosed: true, ...(draft.run.candidate && { halt: null }) });
  yield* parkRun(draft, "everything", reason);
}
