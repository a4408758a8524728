import { isFailureCode, LaneFailure, Refusal } from "@laneway/domain";
import { forgeAddress, openForge, type Forge } from "@laneway/forge";
import type { LaneContext } from "@laneway/lane";

/** Runs `work` on the forge of the lane's repository. Trouble with the forge or its settings ends the lane. */
export async function withForge<Result>(lane: LaneContext, work: (forge: Forge) => Promise<Result>): Promise<Result> {
  const { env, local } = lane.worker.settings;
  try {
    const address = forgeAddress(lane.assignment.repo, env, { local });
    lane.masker.add([address.token]);
    return await work(await openForge(address, lane.lease.signal));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (isFailureCode(error.code) && error.code !== "forge.unconfigured")
      throw new LaneFailure({ code: error.code, message: error.message });
    throw new LaneFailure({ code: "forge.unconfigured", message: `${error.message} ${error.action}` });
  }
}
