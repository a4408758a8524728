import type { BuildAssignment, SavedWork } from "@laneway/domain";
import { note, obtainChange, obtainFromTarget, type LaneContext } from "@laneway/lane";
import { merge } from "@laneway/workspace";
import { findStrandedWork } from "./stranded-work.ts";

export interface StartingPoint extends SavedWork {
  /** Git's account of the conflicts that this lane's own merge has left. */
  conflictMessages: string[];
}

/** Only the list is bounded. The markers are in the files either way. */
export const MOST_CONFLICTS = 1000;

/** The task's last saved work, merged onto a newer head where that is called for. */
export async function findStartingPoint(lane: LaneContext<BuildAssignment>): Promise<StartingPoint> {
  const { mirror, assignment } = lane;
  const { change, mergeOnto } = assignment;
  await obtainChange(lane, change);
  const stranded = await findStrandedWork(lane);
  const work = stranded ?? change.work;
  const base = mergeOnto ?? change.base;
  await obtainFromTarget(lane, base);

  const unmerged = { commit: work, base, conflicts: [...assignment.conflicts], conflictMessages: [] };
  if (stranded === null && base === change.base) return unmerged;
  if (await mirror.isAncestor(base, work)) return unmerged;

  const { tree, conflicts, messages } = await merge(mirror, work, base);
  note(lane, `merged the work so far onto ${base.slice(0, 12)}, with ${conflicts.length} paths in conflict`);
  return {
    commit: await mirror.commit(tree, [work, base], `Merge the target into task ${assignment.task.id}`),
    base,
    conflicts: [...new Set([...conflicts, ...assignment.conflicts])].slice(0, MOST_CONFLICTS),
    conflictMessages: messages.slice(0, MOST_CONFLICTS),
  };
}
