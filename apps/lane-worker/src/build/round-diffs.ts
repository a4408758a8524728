import type { BuildAssignment, SavedWork } from "@laneway/domain";
import { note, storeDiffSince, type LaneContext } from "@laneway/lane";
import { messageOf } from "@laneway/runtime";
import { mergeBranches, type Mirror } from "@laneway/workspace";

/** Stores what has changed since each of the last few rounds. */
export async function storeRoundDiffs(lane: LaneContext<BuildAssignment>, work: SavedWork): Promise<void> {
  for (const earlier of lane.assignment.earlierRounds) {
    try {
      await storeDiffSince(lane, earlier.round, await withBase(lane.mirror, earlier.work, work.base), work.commit);
    } catch (error) {
      // The diff is only for show, so it must not cost the builder its result.
      note(lane, `the diff since round ${earlier.round} was not stored: ${messageOf(error)}`);
    }
  }
}

/**
 * The earlier work with the present base merged in, so that what the base has brought does not pass for the builder's.
 * A conflict keeps its markers, and the diff then shows how it was resolved.
 */
async function withBase(mirror: Mirror, earlierWork: string, base: string): Promise<string> {
  if (await mirror.isAncestor(base, earlierWork)) return earlierWork;
  return (await mergeBranches(mirror, earlierWork, base)).tree;
}
