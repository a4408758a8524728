import type { Change, LaneBasics } from "@laneway/domain";
import { branchRef } from "@laneway/workspace";
import type { LaneContext } from "./lane.ts";

/** For a commit that the target holds, or else the branch on which the lane's task is stacked. */
export function obtainFromTarget({ mirror, assignment }: LaneContext, commit: string): Promise<void> {
  return mirror.obtain(commit, branchesUnder(assignment));
}

/** The base comes first: that keeps the mirror's branch up to date, and so the fetch of the work small. */
export async function obtainChange(lane: LaneContext, { base, work, ref }: Change): Promise<void> {
  await lane.mirror.obtain(base, [...branchesUnder(lane.assignment), ref]);
  await lane.mirror.obtain(work, [ref]);
}

function branchesUnder({ target, stackedOn }: LaneBasics): string[] {
  return (stackedOn === undefined ? [target] : [target, stackedOn]).map(branchRef);
}
