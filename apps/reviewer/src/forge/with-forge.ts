import { once } from "node:events";
import { formatDuration, isFailureCode, LaneFailure, Refusal } from "@laneway/domain";
import { forgeAddress, openForge, type Forge } from "@laneway/forge";
import type { LaneContext } from "@laneway/lane";

/** A longer timer would fire at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * Runs `work` on the forge of the lane's repository. Trouble with the forge or its settings ends the lane, and so does
 * work that outlasts `limits.timeout`. `waitMs` is added to that, for work that waits on purpose.
 */
export async function withForge<Result>(
  lane: LaneContext,
  work: (forge: Forge) => Promise<Result>,
  waitMs = 0,
): Promise<Result> {
  const { env, local } = lane.worker.settings;
  const { repo, settings } = lane.assignment;
  const timeoutMs = Math.min(settings.limits.timeout + waitMs, LONGEST_TIMER_MS);
  const timeUp = new AbortController();
  const timer = setTimeout(() => timeUp.abort(), timeoutMs);
  const signal = AbortSignal.any([lane.lease.signal, timeUp.signal]);
  try {
    const address = forgeAddress(repo, env, { local });
    if (address.token !== null) lane.masker.add([address.token]);
    // GitHub's client waits out a rate limit without looking at the signal, and only fails once it tries again.
    return await Promise.race([openForge(address, signal).then(work), rejectOnAbort(signal)]);
  } catch (error) {
    if (timeUp.signal.aborted && !(error instanceof LaneFailure)) {
      const message = `The forge did not answer within ${formatDuration(timeoutMs)}.`;
      throw new LaneFailure({ code: "forge.unreachable", message });
    }
    if (!(error instanceof Refusal)) throw error;
    if (isFailureCode(error.code) && error.code !== "forge.unconfigured")
      throw new LaneFailure({ code: error.code, message: error.message });
    throw new LaneFailure({ code: "forge.unconfigured", message: `${error.message} ${error.action}` });
  } finally {
    clearTimeout(timer);
  }
}

async function rejectOnAbort(signal: AbortSignal): Promise<never> {
  if (!signal.aborted) await once(signal, "abort");
  throw signal.reason;
}
