import { announce, type LaneContext } from "./lane.ts";

const MOST_REMEMBERED = 10_000;

const warned = new Set<string>();

/** For what every lane of a run would find. Each process says it once. */
export function warnOncePerRun(lane: LaneContext, code: string, message: string): void {
  const warning = `${lane.assignment.run} ${code} ${message}`;
  if (warned.has(warning)) return;
  if (warned.size >= MOST_REMEMBERED) warned.clear();
  warned.add(warning);
  announce(lane, "warning", code, message);
}
