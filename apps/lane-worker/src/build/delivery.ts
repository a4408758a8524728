import { join } from "node:path";
import { inScope, type BuildAssignment, type SavedWork } from "@laneway/domain";
import type { LaneContext } from "@laneway/lane";
import { amendTree, changedPaths, type Worktree } from "@laneway/workspace";

/** Gives the tree that the agent has delivered so far. */
export type DeliveredTree = () => Promise<string>;

/**
 * Call it just before the agent starts. The files may differ from the commit even then: `setup` rewrites a lock file,
 * or line ends disagree with `.gitattributes`. No agent can undo that, so outside its scope it is left out.
 */
export async function expectDelivery(
  { mirror, assignment, slot }: LaneContext<BuildAssignment>,
  worktree: Worktree,
  { commit, base }: SavedWork,
): Promise<DeliveredTree> {
  const [committed, found] = await Promise.all([mirror.treeOf(commit), worktree.snapshot()]);
  if (found === committed) return () => worktree.snapshot();

  const originals = (await changedPaths(mirror, found, committed)).filter(
    ({ path }) => !inScope(assignment.task.scope, path),
  );
  return async () => {
    const left = await worktree.snapshot();
    if (left === found && commit === base) return committed;
    const touched = new Set((await changedPaths(mirror, found, left)).map(({ path }) => path));
    const untouched = originals.filter(({ path }) => !touched.has(path));
    return amendTree(mirror, left, untouched, join(slot.dir, "delivery.index"));
  };
}
