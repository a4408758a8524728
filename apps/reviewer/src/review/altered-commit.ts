import { join } from "node:path";
import type { ReviewAssignment } from "@laneway/domain";
import type { LaneContext } from "@laneway/lane";
import { amendTree, type ChangedPath } from "@laneway/workspace";

/** A commit that only this lane's checks see: `commit` with these entries in place of its own. */
export async function alteredCommit(
  { mirror, slot }: LaneContext<ReviewAssignment>,
  commit: string,
  entries: readonly ChangedPath[],
  message: string,
): Promise<string> {
  const tree = await amendTree(mirror, await mirror.treeOf(commit), entries, join(slot.dir, "altered.index"));
  return mirror.commit(tree, [commit], message);
}
