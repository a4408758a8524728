import type { Assignment } from "@laneway/domain";
import { cloneRefs, lfsObjectsOf, uploadLfs, type Worktree } from "@laneway/workspace";
import { note, type LaneContext } from "./lane.ts";
import { warnOncePerRun } from "./warn-once.ts";

export interface LaneCheckout {
  commit: string;
  /** The commit of the target from which the lane's change is measured. */
  base: string;
  /** Paths that stay from the slot's last lane. */
  survivors: readonly string[];
}

function baseBranchOf(assignment: Assignment): string | null {
  return "base" in assignment ? assignment.base : (assignment.settings.base ?? null);
}

/** Makes the worktree what the user's clone would be at `commit`. False when it had to start cold. */
export async function checkOutLane(
  lane: LaneContext,
  worktree: Worktree,
  { commit, base, survivors }: LaneCheckout,
): Promise<boolean> {
  const { assignment } = lane;
  const { run, settings } = assignment;
  // A lane that reads the whole run measures from the run's start, and is told the target's head apart from that.
  const target = { branch: assignment.target, head: "commit" in assignment ? commit : base };
  const warm = await worktree.checkOut({
    run,
    commit,
    base,
    survivors,
    uncommitted: [...settings.keep, ...settings.copy],
    place: { kind: "lane", baseBranch: baseBranchOf(assignment), target },
  });
  for (const { code, message } of worktree.warnings) warnOncePerRun(lane, code, message);
  return warm;
}

/** Call it before a commit is pushed, so that whoever fetches the commit can fetch its LFS content too. */
export async function uploadLfsObjects(lane: LaneContext, work: { commit: string; base: string }): Promise<void> {
  const { mirror, assignment } = lane;
  const objects = await lfsObjectsOf(mirror, work);
  if (objects.length === 0) return;
  note(lane, `uploading ${objects.length} Git LFS objects`);
  const { baseHead } = await cloneRefs(mirror, { run: assignment.run, base: baseBranchOf(assignment) });
  await uploadLfs(mirror, { oids: objects.map(({ oid }) => oid), trusted: baseHead });
}
