import { syncsByItself } from "@laneway/domain";
import { headOfBase, type LaneContext } from "@laneway/lane";

/** Asked only for a run that syncs. It never fails a landing: if base cannot be read, a sync task finds out why. */
export async function isBehindBase({ mirror, assignment }: LaneContext, base: string, head: string): Promise<boolean> {
  if (!syncsByItself(assignment.settings)) return false;
  try {
    return !(await mirror.isAncestor(await headOfBase(mirror, base), head));
  } catch {
    return true;
  }
}
