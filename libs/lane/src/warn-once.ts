import { announce, type LaneContext } from "./lane.ts";

const MOST_REMEMBERED = 10_000;

const said = new Set<string>();

/** For what every lane of a run would find. Each process says it once. False if it has been said before. */
export function warnOncePerRun(lane: LaneContext, code: string, message: string): boolean {
  if (!isNews(lane, code, message)) return false;
  announce(lane, "warning", code, message);
  return true;
}

export function noteOncePerRun(lane: LaneContext, code: string, message: string): boolean {
  if (!isNews(lane, code, message)) return false;
  announce(lane, "note", code, message);
  return true;
}

function isNews({ assignment }: LaneContext, code: string, message: string): boolean {
  const announcement = `${assignment.run} ${code} ${message}`;
  if (said.has(announcement)) return false;
  if (said.size >= MOST_REMEMBERED) said.clear();
  said.add(announcement);
  return true;
}
