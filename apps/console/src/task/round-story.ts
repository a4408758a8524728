import type { AttemptReport, LaneReport } from "@laneway/client";
import { isFailureCode, refusesWork } from "@laneway/domain";
import { wordOfFailure, type Word } from "../lane/verdict.tsx";

/** A landing serves several tasks, so it counts to the attempt and the round of the task's own lane before it. */
export function lanesOf(lanes: readonly LaneReport[], attempt: number, round: number | null): LaneReport[] {
  let isWanted = false;
  return lanes.filter((lane) => {
    if (lane.attempt !== null) isWanted = lane.attempt === attempt && (round === null || lane.round === round);
    return isWanted;
  });
}

/** The round's verdicts, after the failures that judged nothing, such as a crash. `lanes` are those of the round. */
export function wordsOn({ verdicts }: AttemptReport, round: number, lanes: readonly LaneReport[]): Word[] {
  const mishaps = lanes.filter(
    ({ code }) => code !== null && isFailureCode(code) && !refusesWork(code) && code !== "lane.stopped",
  );
  const own = verdicts.filter((verdict) => verdict.round === round);
  // What a panel comes to only repeats what its members have said.
  const hasPanel = own.some(({ judge }) => judge === "panelist");
  const kept = own.filter(({ judge }) => !(hasPanel && judge === "agent"));
  return [...mishaps.map(wordOfFailure), ...kept.toSorted((a, b) => (a.seat ?? 0) - (b.seat ?? 0))];
}

/** What the builder said of the round's work. */
export function summaryIn(lanes: readonly LaneReport[]): string | null {
  return lanes.findLast(({ code }) => code === "built" || code === "adopted")?.message ?? null;
}
