import { existsSync } from "node:fs";
import { LaneFailure } from "@laneway/domain";
import type { LaneContext } from "@laneway/lane";
import { checkedOutAt, fetchHead, moveBranch, PushRefused } from "@laneway/workspace";

/** The target's head now. Commits that people have added are adopted, but it must still hold all that it held. */
export async function currentHead({ mirror, assignment: { target } }: LaneContext, known: string): Promise<string> {
  const head = await fetchHead(mirror, target);
  if (head !== null && (await mirror.isAncestor(known, head))) return head;
  const what = head === null ? "has been deleted" : "has been rewritten";
  throw new LaneFailure({ code: "target.rewritten", message: `The branch ${target} ${what}. It was at ${known}.` });
}

export async function refuseCheckedOut({ mirror, assignment: { target } }: LaneContext): Promise<void> {
  const folder = await checkedOutAt(mirror, target);
  if (folder === null) return;
  const message = existsSync(folder)
    ? `The branch ${target} is checked out in ${folder}, and Laneway does not move a branch that someone is working on.`
    : `Git takes the branch ${target} to be checked out in ${folder}, which is gone. Run: git worktree prune`;
  throw new LaneFailure({ code: "target.checked_out", message });
}

/**
 * Moves the target from `from` to `to`, and returns its head. It is safe to repeat: when the push fails, the remote
 * is asked what has happened, since this very push, or a dead lane's, may have arrived.
 */
export async function moveTarget(lane: LaneContext, from: string | null, to: string): Promise<string> {
  const { mirror, assignment } = lane;
  try {
    await refuseCheckedOut(lane);
    await moveBranch(mirror, assignment.target, from, to);
    return to;
  } catch (error) {
    const head = await fetchHead(mirror, assignment.target);
    if (head !== null && (await mirror.isAncestor(to, head))) return head;
    if (head !== from)
      throw new LaneFailure({ code: "target.moved", message: `Someone else moved ${assignment.target} first.` });
    throw error instanceof PushRefused ? new LaneFailure({ code: "target.refused", message: error.message }) : error;
  }
}
