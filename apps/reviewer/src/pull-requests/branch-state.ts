import type { BranchState } from "@laneway/domain";
import type { LaneContext } from "@laneway/lane";
import { commitsWithoutTrailer, pathsOfCommits, printablePath } from "@laneway/workspace";

const MOST_PATHS = 1000;

interface Branch {
  head: string;
  /** The commit from which its change was measured before, and the head of the branch that it is to be merged into. */
  base: string;
  intoHead: string;
}

/**
 * The commit from which the branch's change is measured. People may have merged or rebased as they liked, and then only
 * its history can tell. The old base still counts where the other branch has lost it, as by a squash.
 */
export async function baseOfBranch({ mirror }: LaneContext, { head, base, intoHead }: Branch): Promise<string> {
  const shared = await mirror.mergeBase(head, intoHead);
  const isLost = (await mirror.isAncestor(base, head)) && !(await mirror.isAncestor(base, shared));
  return isLost ? base : shared;
}

/** The commits that only the branch has, and that this run has not made. */
export function peoplesCommits(
  { mirror, assignment }: LaneContext,
  head: string,
  others: readonly string[],
): Promise<string[]> {
  return commitsWithoutTrailer(mirror, { head, others }, "Laneway-Run", assignment.run);
}

export async function stateOfBranch(lane: LaneContext, branch: Branch): Promise<BranchState> {
  const { head, intoHead } = branch;
  const base = await baseOfBranch(lane, branch);
  const paths = await pathsOfCommits(lane.mirror, await peoplesCommits(lane, head, [base, intoHead]));
  return { head, base, theirPaths: paths.slice(0, MOST_PATHS).map(printablePath) };
}
