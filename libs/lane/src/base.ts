import { LaneFailure, type TaskTraits } from "@laneway/domain";
import { fetchBase, mergedCommits, type Mirror } from "@laneway/workspace";

export async function headOfBase(mirror: Mirror, base: string): Promise<string> {
  const head = await fetchBase(mirror, base);
  if (head !== null) return head;
  throw new LaneFailure({ code: "base.missing", message: `The repository has no branch ${base}.` });
}

/**
 * The commit of base that a task's work has merged, which becomes the second parent of what lands. It is null for a
 * task that is squashed. The work's first commit is that merge, and any later merge is of the target.
 */
export async function mergedBaseCommit(
  mirror: Mirror,
  { mergeMethod }: Pick<TaskTraits, "mergeMethod">,
  { base, work }: { base: string; work: string },
): Promise<string | null> {
  if (mergeMethod !== "merge") return null;
  return (await mergedCommits(mirror, base, work))[0] ?? null;
}
