import { sha256, type BuildAssignment } from "@laneway/domain";
import type { LaneContext } from "@laneway/lane";

/** Work that could not be pushed stays in the mirror under this ref. A task's id may not be valid in one. */
export function strandedRef({ run, task }: BuildAssignment): string {
  return `refs/stranded/${run}/${sha256(task.id)}`;
}

/** Work of this task that an earlier lane on this worker could not push, if nothing newer has been recorded since. */
export async function findStrandedWork({ assignment, mirror }: LaneContext<BuildAssignment>): Promise<string | null> {
  const { lastFailure, change } = assignment;
  const stranded = lastFailure === null ? null : await mirror.readRef(strandedRef(assignment));
  if (stranded === null) return null;
  return change.ref === null || (await mirror.isAncestor(change.work, stranded)) ? stranded : null;
}
