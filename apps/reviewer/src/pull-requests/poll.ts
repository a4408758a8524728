import type { PollAssignment, Success } from "@laneway/domain";
import type { LaneContext } from "@laneway/lane";
import { pause } from "@laneway/runtime";
import { withForge } from "../forge/with-forge.ts";
import { Findings } from "./findings.ts";
import { look } from "./look.ts";

/** A lane that has found nothing for this long says so, which also brings the run's knowledge of its target up to date. */
const LONGEST_POLL_MS = 60 * 60_000;

/**
 * Reads the run's pull requests until there is news. A lane is replaced whenever they change, so its first look is only
 * at those that are new or have changed. The others keep their pace from one lane to the next.
 */
export async function poll(lane: LaneContext<PollAssignment>): Promise<Success> {
  const { assignment, lease } = lane;
  const { everyMs, readAgoMs } = assignment;
  const findings = new Findings(assignment);
  const waitMs = Math.max(0, everyMs - (readAgoMs ?? everyMs));
  let isRegular = waitMs === 0;

  try {
    for (;;) {
      await withForge(lane, (forge) => look(lane, forge, findings, { isRegular }));
      if (findings.hasNews || findings.ageMs > LONGEST_POLL_MS) break;
      await lane.whileIdle(() => pause(isRegular ? everyMs : waitMs, lease.signal));
      if (lease.signal.aborted) break;
      isRegular = true;
    }
  } catch (error) {
    // What has been found counts, even if the forge has failed since. The next lane meets that failure again.
    if (!lease.signal.aborted && !findings.hasNews) throw error;
  }
  return findings.result();
}
