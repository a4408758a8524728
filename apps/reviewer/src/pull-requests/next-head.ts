import { LaneFailure, type BatchEntry, type DeliverAssignment } from "@laneway/domain";
import { listed, type LaneContext } from "@laneway/lane";
import { branchRef, landingOf, merge, parseIdentity, type Merge } from "@laneway/workspace";
import { commitMessage } from "../landing/commit-message.ts";
import { openCommitter } from "../landing/committer.ts";
import { baseOfBranch, peoplesCommits } from "./branch-state.ts";
import { unreportedWork, workTrailer } from "./unreported-push.ts";

type DeliverLane = LaneContext<DeliverAssignment>;

/** A commit for the task's branch, and the one from which its change is measured. */
export interface Head {
  commit: string;
  base: string;
}

/** The branch with the accepted work on it, or the merge that has failed because of what people have pushed. */
export async function withAcceptedWork(lane: DeliverLane, tip: string | null, intoHead: string): Promise<Head | Merge> {
  const { mirror, assignment } = lane;
  const { entry, knownHead } = assignment;
  const { base, work } = entry.change;
  if (tip === null) return { commit: await makeCommit(lane, await mirror.treeOf(work), [base], entry), base };

  // Where the tip is not the known head, a person has pushed, or else a lane that has died since.
  const lastPushed = (await unreportedWork(lane, tip)) ?? knownHead ?? base;
  const merged = await merge(mirror, { base: lastPushed, ours: tip, theirs: work });
  if (!merged.clean) return merged;
  const holdsBase = await mirror.isAncestor(base, tip);
  const isThere = merged.tree === (await mirror.treeOf(tip)) && (holdsBase || tip !== knownHead);
  let commit = tip;
  if (!isThere && holdsBase)
    commit = await makeCommit(lane, merged.tree, [tip], { ...entry, summary: assignment.roundSummary });
  else if (!isThere) commit = await onNewBase(lane, tip, merged.tree, { from: base, to: base });
  return { commit, base: await baseOfBranch(lane, { head: commit, base, intoHead }) };
}

/** Moves the change onto the branch that it is to be merged into, if that has lost its base, as by a squash. */
export async function movedOnto(lane: DeliverLane, head: Head, intoHead: string): Promise<Head> {
  const { mirror, assignment } = lane;
  if (await mirror.isAncestor(head.base, intoHead)) return head;
  const merged = await merge(mirror, { base: head.base, ours: intoHead, theirs: head.commit });
  if (!merged.clean) throw new LaneFailure(conflictWith(assignment.into, merged));
  return { commit: await onNewBase(lane, head.commit, merged.tree, { from: head.base, to: intoHead }), base: intoHead };
}

export function conflictWith(branch: string, { conflicts, messages }: Merge): LaneFailure["failure"] {
  const message = `The change conflicts with ${branch} in ${listed(conflicts) || "the names of its folders"}.`;
  return { code: "merge.conflict", message, output: messages.slice(0, 20).join("\n").slice(0, 4000) };
}

/**
 * A branch that is all Laneway's is made anew, as one commit, which every merge method can take. A person's commit is
 * never rewritten, so a branch that has one gets a merge.
 */
async function onNewBase(
  lane: DeliverLane,
  tip: string,
  tree: string,
  bases: { from: string; to: string },
): Promise<string> {
  const { mirror, assignment } = lane;
  const { entry, into, branch } = assignment;
  if ((await peoplesCommits(lane, tip, [bases.from, bases.to])).length === 0)
    return makeCommit(lane, tree, [bases.to], entry);
  const parents = (await mirror.isAncestor(bases.to, tip)) ? [tip] : [tip, bases.to];
  return makeCommit(lane, tree, parents, { ...entry, title: `Merge ${into} into ${branch}`, summary: null });
}

async function makeCommit(
  lane: DeliverLane,
  tree: string,
  parents: readonly string[],
  entry: BatchEntry,
): Promise<string> {
  const committer = await openCommitter(lane);
  const author = entry.author === null ? committer.identity : parseIdentity(entry.author);
  const trailers = [await workTrailer(lane), ...entry.trailers];
  const message = commitMessage(lane.assignment, { ...entry, trailers }, committer.identity, await undoneCommits(lane));
  return committer.commit(tree, parents, message, author);
}

/** A task counts as landed for as long as one of its commits is named by no revert. */
async function undoneCommits({ mirror, assignment: { entry, target } }: DeliverLane): Promise<string[]> {
  if (entry.reverts === null) return [];
  await mirror.obtain(entry.reverts, [branchRef(target), entry.reverts]);
  return (await landingOf(mirror, entry.reverts)).commits;
}
