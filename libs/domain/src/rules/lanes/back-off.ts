import { sha256 } from "../../digest.ts";
import { later } from "../../duration.ts";
import type { Lane } from "../../records/lane.ts";

const LONGEST_BACK_OFF_MS = 60_000;

/** Up to 2 s, 4 s, 8 s and so on. The jitter comes from the lane's id, which keeps the decision pure. */
export function backOff(now: Date, failures: number, lane: Lane): Date {
  const jitter = 0.5 + Number.parseInt(sha256(lane.id).slice(0, 4), 16) / 0x20000;
  return later(now, Math.round(Math.min(1000 * 2 ** failures, LONGEST_BACK_OFF_MS) * jitter));
}
