import type { LaneResult, Progress } from "@laneway/domain";
import type { Lease } from "./lease.ts";

/** Ends the lane with its result. Returns the code that was reported, or `lease.lost` when it counted for nothing. */
export async function reportResult(lease: Lease, progress: Progress, result: LaneResult): Promise<string> {
  const { accepted } = await lease.ask("finish", { progress, result });
  return accepted ? result.code : "lease.lost";
}
