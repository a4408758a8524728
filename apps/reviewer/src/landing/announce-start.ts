import type { PrepareAssignment } from "@laneway/domain";
import { announce, type LaneContext } from "@laneway/lane";
import { checkoutPosition } from "@laneway/workspace";
import type { Start } from "./choose-start.ts";

type PrepareLane = LaneContext<PrepareAssignment>;

const short = (commit: string): string => commit.slice(0, 12);
const commits = (count: number): string => (count === 1 ? "1 commit" : `${count} commits`);

/** Names the commit that the run starts from, and whatever about it would surprise the user. */
export async function announceStart(lane: PrepareLane, start: Start): Promise<void> {
  const { target } = lane.assignment;
  const { base, commit, existing, isMerged } = start;
  if (existing === null || isMerged) {
    const named = base === commit ? `commit ${short(commit)}` : `${base} at ${short(commit)}`;
    announce(lane, "note", "run.base", `Starting from ${named}.`);
  } else {
    announce(
      lane,
      "note",
      "run.base",
      `Continuing ${target}, which exists already, at ${short(commit)}. Its base is ${base}.`,
    );
    await warnIfTargetIsBehind(lane, start);
  }
  if (isMerged)
    announce(
      lane,
      "note",
      "target.merged",
      `${base} already holds all of ${target}, which is brought up to date first.`,
    );
  await compareWithCheckout(lane, start);
}

async function warnIfTargetIsBehind(lane: PrepareLane, { base, baseHead, commit }: Start): Promise<void> {
  if (baseHead === null) return;
  const behind = Number((await lane.mirror.git(["rev-list", "--count", `${commit}..${baseHead}`, "--"])).text);
  if (behind === 0) return;
  const message =
    `${lane.assignment.target} is ${commits(behind)} behind ${base}, which agents will not see ` +
    "until `laneway sync` has merged them.";
  announce(lane, "warning", "target.behind", message);
}

async function compareWithCheckout(lane: PrepareLane, { base, commit }: Start): Promise<void> {
  const { mirror, assignment } = lane;
  const position = await checkoutPosition(mirror, base, commit);
  if (position === null) return;
  const { branch, ahead, upstream } = position;
  const where = branch === null ? "Your checkout's detached HEAD" : `Your branch ${branch}`;
  const isOnOrigin = assignment.repo !== position.folder;

  // When the checkout's base is ahead of a target that is continued, that has been said already.
  if (ahead > 0 && (branch !== base || isOnOrigin)) {
    const fixes = [isOnOrigin && "push", branch !== base && `set \`base: ${branch ?? "<commit>"}\` in the plan`];
    const message = `${where} has ${commits(ahead)} that agents will not see. To build on your work, ${fixes.filter(Boolean).join(" and ")}.`;
    // Whoever names another base has chosen to leave their own branch out.
    const isChosen = assignment.settings.base !== undefined && branch !== base;
    announce(lane, isChosen ? "note" : "warning", "base.lacks_commits", message);
  } else if (branch !== null && branch !== base && branch !== assignment.target) {
    announce(lane, "note", "base.other_branch", `You are on ${branch}, but the run's base is ${base}.`);
  }

  if (upstream !== null) {
    const message = `${base} is ${commits(upstream.ahead)} behind ${upstream.name}. To build on the newest, update ${base} and run again.`;
    announce(lane, "warning", "base.behind", message);
  }
}
