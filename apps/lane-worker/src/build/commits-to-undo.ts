import { isPerTask, type BuildAssignment } from "@laneway/domain";
import { announce, type LaneContext } from "@laneway/lane";
import { landingOf } from "@laneway/workspace";

export interface CommitsToUndo {
  /** Everything from this commit up to the named one is undone. */
  oldest: string;
  /** What is left in place that may belong to the same change. */
  caveat: string | null;
}

/** The gate lands a task as one commit, but a forge may land a task's pull request as several. */
export async function commitsToUndo(lane: LaneContext<BuildAssignment>, commit: string): Promise<CommitsToUndo> {
  const { settings, task } = lane.assignment;
  if (!isPerTask(settings)) return { oldest: commit, caveat: null };

  // `laneway revert` names its task after the one that it undoes.
  const { commits, apart } = await landingOf(lane.mirror, commit, task.id.replace(/^revert-/, ""));
  const oldest = commits.at(-1) ?? commit;
  if (apart === null) return { oldest, caveat: null };
  const caveat =
    `This revert may be partial. Commit ${apart.slice(0, 12)} is of the same task and is not undone, since somebody else's commit follows it. ` +
    "If the forge has merged both by rebase, revert the rest with git.";
  announce(lane, "warning", "revert.partial", caveat);
  return { oldest, caveat };
}
