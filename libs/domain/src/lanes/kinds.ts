import { z } from "zod";
import type { LaneKind } from "../states.ts";
import type { Success } from "./results.ts";

/** Lane kinds that share a worker's slots. Landing has slots of its own, so that long reviews cannot starve it. */
export const stationSchema = z.enum(["build", "review", "land"]);
export type Station = z.infer<typeof stationSchema>;

export const LANE_KINDS: Record<LaneKind, { station: Station; succeedsWith: readonly Success["code"][] }> = {
  prepare: { station: "land", succeedsWith: ["prepared"] },
  build: { station: "build", succeedsWith: ["built", "split", "needs_dependency", "needs_scope", "up_to_date"] },
  plan: { station: "build", succeedsWith: ["planned"] },
  advise: { station: "build", succeedsWith: ["answered"] },
  curate: { station: "build", succeedsWith: ["curated"] },
  triage: { station: "build", succeedsWith: ["triaged"] },
  final_review: { station: "review", succeedsWith: ["accepted"] },
  review: { station: "review", succeedsWith: ["accepted"] },
  land: { station: "land", succeedsWith: ["landed"] },
  publish: { station: "land", succeedsWith: ["published"] },
};

export function stationOf(kind: LaneKind): Station {
  return LANE_KINDS[kind].station;
}

/** Gate lanes are the ones that touch the target. A run has one at a time. */
export function isGate(kind: LaneKind): boolean {
  return kind === "prepare" || kind === "land";
}

/** The only ref that a lane pushes its own commits to. */
export function laneRef(lane: string): string {
  return `refs/laneway/${lane.replace("-", "/")}`;
}

/** A lane's id is its run's, a hyphen, and its number in the run. */
export function runOfLane(lane: string): string {
  return lane.replace(/-\d+$/, "");
}
