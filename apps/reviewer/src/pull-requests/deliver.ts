import { commitSubject, LaneFailure, laneRef, type DeliverAssignment, type Success } from "@laneway/domain";
import { answerRemarks, ForgeError, taskPullRequestText, type Forge, type PullStatus } from "@laneway/forge";
import { note, obtainChange, type LaneContext } from "@laneway/lane";
import { branchRef, fetchHead, isRefusedByRule, moveBranch, pushLaneRef, type Merge } from "@laneway/workspace";
import { withForge } from "../forge/with-forge.ts";
import { stateOfBranch } from "./branch-state.ts";
import { movedOnto, withAcceptedWork, type Head } from "./next-head.ts";

type DeliverLane = LaneContext<DeliverAssignment>;
type Pull = Pick<PullStatus, "number" | "url">;

/** Brings a task's branch and pull request in line with its work. Each step looks before it writes, so it can be repeated. */
export function deliver(lane: DeliverLane): Promise<Success> {
  return withForge(lane, async (forge) => {
    const { mirror, assignment } = lane;
    const { branch, into, wasInto, target } = assignment;
    const found = await findPullRequest(lane, forge);
    if (found?.isOpen === false) return { code: "found_ended", pull: found };

    const intoHead = await headToMergeInto(lane);
    // Before the push, which is what starts the CI of the new base.
    if (found && into !== wasInto && into !== found.base) await forge.pulls.retarget(found.number, into);

    const pushed = await fetchHead(mirror, branch);
    const tip = await obtainWork(lane, pushed);
    const withWork = await withAcceptedWork(lane, tip, intoHead);
    if ("conflicts" in withWork) return reportDivergence(lane, withWork, { tip: tip ?? intoHead, intoHead });
    const head = await movedOnto(lane, withWork, intoHead);

    if ((await isEmpty(lane, head)) && (!found || into === target)) {
      if (found) await closeAsEmpty(lane, forge, found);
      return { code: "nothing_to_deliver" };
    }
    if (head.commit !== pushed) await push(lane, pushed, head.commit);
    const pull = found ?? (await openPullRequest(lane, forge));
    note(lane, `${pull.url} is at ${head.commit}`);
    await answer(lane, forge, pull, head);
    const state = await stateOfBranch(lane, { head: head.commit, base: head.base, intoHead });
    return { code: "delivered", pull: { number: pull.number, url: pull.url }, into, branch: state };
  });
}

async function findPullRequest({ assignment }: DeliverLane, forge: Forge): Promise<PullStatus | null> {
  const { pull, branch } = assignment;
  if (pull.state === "open") return forge.pulls.get(pull.number);
  const last = pull.mayExist ? await forge.pulls.lastFrom(branch) : null;
  return last?.isOpen === false && last.number === pull.replaces ? null : last;
}

async function headToMergeInto({ mirror, assignment: { into, target } }: DeliverLane): Promise<string> {
  const head = await fetchHead(mirror, into);
  if (head !== null) return head;
  if (into === target)
    throw new LaneFailure({ code: "target.rewritten", message: `The branch ${target} has been deleted.` });
  const message = `The branch ${into}, on which it is stacked, is gone. It goes on once it is known what has become of that.`;
  throw new LaneFailure({ code: "base.unready", message });
}

/** Returns the commit to go on from. A branch that has been deleted is made anew from its last known head. */
async function obtainWork(lane: DeliverLane, pushed: string | null): Promise<string | null> {
  const { entry, knownHead, branch, pull } = lane.assignment;
  await obtainChange(lane, entry.change);
  const number = pull.state === "open" ? pull.number : pull.replaces;
  if (knownHead !== null)
    await lane.mirror.obtain(knownHead, [
      branchRef(branch),
      number === null ? null : `refs/pull/${number}/head`,
      knownHead,
    ]);
  return pushed ?? knownHead;
}

async function reportDivergence(
  lane: DeliverLane,
  merged: Merge,
  { tip, intoHead }: { tip: string; intoHead: string },
): Promise<Success> {
  const { mirror, assignment } = lane;
  const { change, id } = assignment.entry;
  const work = await mirror.commit(merged.tree, [change.work, tip], `Merge what people have pushed into task ${id}`);
  await pushLaneRef(mirror, laneRef(assignment.lane), work);
  const theirs = await stateOfBranch(lane, { head: tip, base: change.base, intoHead });
  const { base } = await stateOfBranch(lane, { head: work, base: change.base, intoHead });
  return { code: "diverged", branch: { ...theirs, base }, work, conflicts: merged.conflicts.slice(0, 1000) };
}

async function isEmpty({ mirror }: DeliverLane, { commit, base }: Head): Promise<boolean> {
  return (await mirror.treeOf(commit)) === (await mirror.treeOf(base));
}

async function closeAsEmpty({ assignment }: DeliverLane, forge: Forge, { number }: Pull): Promise<void> {
  const asked = [...assignment.unanswered, { id: "empty", thread: null }];
  const summary = `${assignment.target} has all of this change already, so this pull request is closed.`;
  await answerRemarks(forge, number, { asked, commit: null, summary });
  await forge.pulls.close(number);
}

/** If a person has pushed since the branch was read, this fails, and the next lane merges that too. */
async function push({ mirror, assignment: { branch } }: DeliverLane, from: string | null, to: string): Promise<void> {
  await moveBranch(mirror, branch, from, to).catch((error: unknown) => {
    if (!isRefusedByRule(error)) throw error;
    throw new LaneFailure({
      code: "forge.refused",
      message: `The remote refuses the branch ${branch}. ${error.message}`,
    });
  });
}

async function openPullRequest({ assignment }: DeliverLane, forge: Forge): Promise<Pull> {
  const { run, branch, into, entry, issue, review, settings } = assignment;
  const text = taskPullRequestText({ run, ...entry, title: commitSubject(settings.commit, entry), issue, review });
  try {
    return await forge.createPullRequest({ ...text, head: branch, base: into, draft: false });
  } catch (error) {
    // A lane that was given up for dead may have been quicker.
    const isTwin = error instanceof ForgeError && [409, 422].includes(error.status);
    const twin = isTwin ? await forge.findPullRequest(branch, into) : null;
    if (twin === null) throw error;
    return twin;
  }
}

async function answer({ mirror, assignment }: DeliverLane, forge: Forge, { number }: Pull, head: Head): Promise<void> {
  const { unanswered: asked, roundSummary: summary, knownHead, entry } = assignment;
  if (asked.length === 0) return;
  const hasChanged =
    knownHead === null || (await mirror.treeOf(entry.change.work)) !== (await mirror.treeOf(knownHead));
  await answerRemarks(forge, number, { asked, commit: hasChanged ? head.commit : null, summary });
}
