import { laneRef, type PrepareAssignment } from "@laneway/domain";
import { note, type LaneContext } from "@laneway/lane";
import { messageOf } from "@laneway/runtime";
import { deleteRefs, findLaneRefs } from "@laneway/workspace";

/** Keeps the command line short. */
const REFS_PER_PUSH = 500;

/** Deletes the lane refs of pruned runs, and returns those runs. What fails is left for a later run to try. */
export async function sweepPrunedRuns(lane: LaneContext<PrepareAssignment>): Promise<string[]> {
  const { prunedRuns = [] } = lane.assignment;
  if (prunedRuns.length === 0) return [];
  try {
    const patterns = prunedRuns.map((run) => laneRef(`${run}-*`));
    const refs = await findLaneRefs(lane.mirror, patterns);
    while (refs.length > 0) await deleteRefs(lane.mirror, refs.splice(0, REFS_PER_PUSH));
    return [...prunedRuns];
  } catch (error) {
    note(lane, `lane refs of pruned runs are left over: ${messageOf(error)}`);
    return [];
  }
}
