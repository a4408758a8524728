import { LaneFailure } from "@laneway/domain";
import { fetchBase, mergedCommits, type Mirror } from "@laneway/workspace";

export async function headOfBase(mirror: Mirror, base: string): Promise<string> {
  const head = await fetchBase(mirror, base);
  if (head !== null) return head;
  throw new LaneFailure({ code: "base.missing", message: `The repository has no branch ${base}.` });
}

/** The commit of base that a sync task's work holds. Its first commit is that merge, and any later merge is the target's. */
export async function syncedCommit(
  mirror: Mirror,
  { base, work }: { base: string; work: string },
): Promise<string | null> {
  return (await mergedCommits(mirror, base, work))[0] ?? null;
}
