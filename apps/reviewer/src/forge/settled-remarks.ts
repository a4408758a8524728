import type { Remark } from "@laneway/domain";
import type { LaneContext } from "@laneway/lane";
import { pause } from "@laneway/runtime";

const LONGEST_QUIET_MS = 15_000;
const MOST_WAITS = 8;

/**
 * People write one comment after another. So once there is a remark, this reads again until a pause has brought no more,
 * and those that come together make one round. `everyMs` is how often the forge is read otherwise.
 */
export async function settledRemarks(
  lane: LaneContext,
  everyMs: number,
  first: readonly Remark[],
  readAgain: () => Promise<Remark[]>,
): Promise<Remark[]> {
  let remarks = [...first];
  for (let waits = 0, before = 0; remarks.length > before && waits < MOST_WAITS; waits += 1) {
    before = remarks.length;
    await lane.whileIdle(() => pause(Math.min(everyMs, LONGEST_QUIET_MS), lane.lease.signal));
    remarks = await readAgain();
  }
  return remarks;
}
