import type { Change } from "@laneway/domain";
import { branchRef } from "@laneway/workspace";
import type { LaneContext } from "./lane.ts";

/** For a commit that the target holds. */
export function obtainFromTarget({ mirror, assignment }: LaneContext, commit: string): Promise<void> {
  return mirror.obtain(commit, [branchRef(assignment.target)]);
}

/** The base comes first: that keeps the mirror's branch up to date, and so the fetch of the work small. */
export async function obtainChange(lane: LaneContext, { base, work, ref }: Change): Promise<void> {
  await lane.mirror.obtain(base, [branchRef(lane.assignment.target), ref]);
  await lane.mirror.obtain(work, [ref]);
}
