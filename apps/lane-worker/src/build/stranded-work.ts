import { sha256, type BuildAssignment, type SavedWork } from "@laneway/domain";
import type { LaneContext } from "@laneway/lane";

// Work that could not be pushed stays in the worker's mirror, where a later lane of its task may find it.

/** A task's id may not be valid in a ref, so its digest stands for it. */
function strandedRefs({ run, task }: BuildAssignment): { work: string; base: string } {
  const work = `refs/stranded/${run}/${sha256(task.id)}`;
  return { work, base: `${work}-base` };
}

/** Null forgets what was kept. */
export async function keepStrandedWork(
  { assignment, mirror }: LaneContext<BuildAssignment>,
  saved: SavedWork | null,
): Promise<void> {
  const refs = strandedRefs(assignment);
  await mirror.writeRef(refs.base, saved?.base ?? null);
  await mirror.writeRef(refs.work, saved?.commit ?? null);
}

/** Work of this task that an earlier lane on this worker could not push, if nothing newer has been recorded since. */
export async function findStrandedWork({
  assignment,
  mirror,
}: LaneContext<BuildAssignment>): Promise<{ work: string; base: string } | null> {
  const { lastFailure, change } = assignment;
  const refs = strandedRefs(assignment);
  const work = lastFailure === null ? null : await mirror.readRef(refs.work);
  if (work === null) return null;
  if (change.ref !== null && !(await mirror.isAncestor(change.work, work))) return null;
  // The base's ref is pruned by its commit's age, so it can go before the work's does.
  return { work, base: (await mirror.readRef(refs.base)) ?? (await mirror.mergeBase(work, change.base)) };
}
