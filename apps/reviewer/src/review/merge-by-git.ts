import { traitsOf, type ReviewAssignment } from "@laneway/domain";
import { mergedBaseCommit, type LaneContext } from "@laneway/lane";
import { mergeBranches } from "@laneway/workspace";

/** For a merge of base, the tree that git alone makes of it. Whatever differs from that is the builder's doing. */
export async function mergeByGit({ assignment, mirror }: LaneContext<ReviewAssignment>): Promise<string | null> {
  const { task, change } = assignment;
  const merged = await mergedBaseCommit(mirror, traitsOf(task), change);
  return merged === null ? null : (await mergeBranches(mirror, change.base, merged)).tree;
}
