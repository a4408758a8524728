import { branchesOfRun, type PollAssignment, type PolledPull, type Remark } from "@laneway/domain";
import { findRemarks, issuePolicy, type Forge, type PullStatus } from "@laneway/forge";
import { note, type LaneContext } from "@laneway/lane";
import { messageOf } from "@laneway/runtime";
import { branchRef, deleteLaneRefs, listRefs, mergePlainly } from "@laneway/workspace";
import { settledRemarks } from "../forge/settled-remarks.ts";
import { currentHead } from "../landing/target.ts";
import { stateOfBranch } from "./branch-state.ts";
import type { Findings, FollowedPull } from "./findings.ts";
import { conflictWith } from "./next-head.ts";
import { judgeReadiness } from "./readiness.ts";

type PollLane = LaneContext<PollAssignment>;
/** By the name of the branch. */
type Heads = ReadonlyMap<string, string>;

/** Each takes about six requests, and GitHub allows 900 a minute, whether or not they are conditional. */
const MOST_READ_AT_ONCE = 30;

/**
 * One look at all of the run's pull requests. One list shows which have ended or changed, and git shows pushes and
 * conflicts. A regular look also reads some that have not changed, in turn, since CI leaves no mark in that list.
 */
export async function look(
  lane: PollLane,
  forge: Forge,
  findings: Findings,
  { isRegular }: { isRegular: boolean },
): Promise<void> {
  const open = new Map((await forge.pulls.open()).map((status) => [status.number, status]));
  const unlisted = findings.pulls.filter((pull) => pull.isWithdrawn || pull.isEnding || !open.has(pull.number ?? 0));
  const heads = await noteEnds(lane, forge, findings, unlisted);
  for (const pull of findings.followed) await inspectBranch(lane, findings, pull, heads);

  const listed = findings.followed.flatMap((pull) => {
    const status = open.get(pull.number);
    // The forge can be a moment behind its own git.
    return status?.head === pull.knownHead ? { pull, status } : [];
  });
  const hasChanged = ({ pull, status }: (typeof listed)[number]): boolean =>
    status.stamp !== (findings.of(pull).stamp ?? pull.followed.stamp);
  const due = [...listed.filter(hasChanged), ...(isRegular ? listed.filter((each) => !hasChanged(each)) : [])];
  const toMerge = await readInFull(lane, forge, findings, due.slice(0, MOST_READ_AT_ONCE));
  if (toMerge.length > 0) await noteEnds(lane, forge, findings, toMerge);
}

/** Git is asked after the forge, so that the target's head holds each merge. Returns the heads of the run's branches. */
async function noteEnds(
  lane: PollLane,
  forge: Forge,
  findings: Findings,
  pulls: readonly PolledPull[],
): Promise<Heads> {
  const { mirror, assignment } = lane;
  const statuses = new Map<PolledPull, PullStatus | null>();
  for (const pull of pulls) statuses.set(pull, await statusAfterWithdrawal(forge, pull));

  const head = await currentHead(lane, findings.head);
  const refs = await listRefs(mirror, [branchRef(`${branchesOfRun(assignment.run)}*`)]);
  const heads = new Map([...refs].map(([ref, commit]) => [ref.slice(branchRef("").length), commit])).set(
    assignment.target,
    head,
  );
  findings.head = head;

  const spentRefs: string[] = [];
  for (const [pull, status] of statuses) {
    if (status === null) findings.note(pull, { ending: null });
    else if (status.isOpen) findings.note(pull, pull.isEnding ? { isReopened: true } : {});
    else {
      const { number, url, base: into, mergedAs } = status;
      const isOnTarget = mergedAs !== null && into === assignment.target;
      if (isOnTarget && !(await mirror.isAncestor(mergedAs, head))) {
        findings.note(pull, { obstacle: `It has been merged as ${mergedAs}, which ${into} does not hold.` });
        continue;
      }
      findings.note(pull, { ending: { number, url, head: status.head, into, mergedAs, isBaseGone: !heads.has(into) } });
      if (isOnTarget) spentRefs.push(...(pull.followed?.refs ?? []));
    }
  }
  if (spentRefs.length > 0)
    await deleteLaneRefs(mirror, spentRefs).catch((error: unknown) =>
      note(lane, `lane refs are left over: ${messageOf(error)}`),
    );
  return heads;
}

async function statusAfterWithdrawal(
  forge: Forge,
  { number, branch, isWithdrawn }: PolledPull,
): Promise<PullStatus | null> {
  const status = number === null ? await forge.pulls.lastFrom(branch) : await forge.pulls.get(number);
  if (!status?.isOpen || !isWithdrawn) return status;
  await forge.pulls.close(status.number);
  return forge.pulls.get(status.number);
}

/** Whether people have pushed to it, and whether it still fits the branch that it is to be merged into. */
async function inspectBranch(lane: PollLane, findings: Findings, pull: FollowedPull, heads: Heads): Promise<void> {
  const { mirror } = lane;
  const { into, base, heard, triedAgainst } = pull.followed;
  const [head, intoHead] = [heads.get(pull.branch), heads.get(into)];
  if (head === undefined || intoHead === undefined) return;
  if (head === pull.knownHead && intoHead === (findings.of(pull).triedAgainst ?? triedAgainst)) return;

  await mirror.obtain(intoHead, [branchRef(into)]);
  await mirror.obtain(head, [branchRef(pull.branch)]);
  if (head !== pull.knownHead)
    return findings.note(pull, { moved: await stateOfBranch(lane, { head, base, intoHead }) });
  if (!(await mirror.isAncestor(base, intoHead))) return findings.note(pull, { isAdrift: true });

  const merged = await mergePlainly(mirror, head, intoHead);
  const id = `conflict:${head}:${intoHead}`;
  if (!merged.clean && !heard.includes(id)) findings.addRefusal(pull, { id, failure: conflictWith(into, merged) });
  findings.note(pull, { triedAgainst: intoHead });
}

/** Reads what people and CI have said. Returns those that the forge has agreed to merge. */
async function readInFull(
  lane: PollLane,
  forge: Forge,
  findings: Findings,
  due: readonly { pull: FollowedPull; status: PullStatus }[],
): Promise<FollowedPull[]> {
  const { everyMs, target } = lane.assignment;
  const policy = issuePolicy(lane.worker.settings.env);
  const required = due.length > 0 ? await forge.requiredStatuses(target) : [];
  const remarksOn = ({ number, followed }: FollowedPull): Promise<Remark[]> =>
    findRemarks(forge, policy, number, followed.heard);

  const merging: FollowedPull[] = [];
  const spokenOf = new Map<(typeof due)[number], Remark[]>();
  for (const each of due) {
    const { pull, status } = each;
    const remarks = await remarksOn(pull);
    const isContested = remarks.length > 0 || findings.of(pull).refusals !== undefined;
    const { refusal, obstacle, isMerging } = await judgeReadiness(lane, forge, {
      pull,
      status,
      required,
      isContested,
      ageMs: findings.ageMs,
    });
    if (refusal) findings.addRefusal(pull, refusal);
    if (isMerging) merging.push(pull);
    if (remarks.length > 0) spokenOf.set(each, remarks);
    else findings.note(pull, { stamp: status.stamp, obstacle });
  }

  // They are noted only once they are complete, so a lane that is stopped meanwhile starts no round for a part of them.
  await settledRemarks(lane, everyMs, [...spokenOf.values()].flat(), async () => {
    for (const each of spokenOf.keys()) spokenOf.set(each, await remarksOn(each.pull));
    return [...spokenOf.values()].flat();
  });
  for (const [{ pull, status }, remarks] of spokenOf) findings.note(pull, { stamp: status.stamp, remarks });
  return merging;
}
