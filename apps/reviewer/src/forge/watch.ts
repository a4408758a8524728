import type { IssuesBrief, PullRequestBrief, Remark, Success, WatchAssignment } from "@laneway/domain";
import { answerRemarks, findNewIssues, findRemarks, issuePolicy, type Forge } from "@laneway/forge";
import type { LaneContext } from "@laneway/lane";
import { settledRemarks } from "./settled-remarks.ts";
import { withForge } from "./with-forge.ts";

type WatchLane = LaneContext<WatchAssignment>;

/** A stamp has whole seconds, and so can miss a comment. Every so many looks, it is not relied on. */
const LOOKS_PER_FULL_READ = 10;

/** One look at the forge for a watch. The scheduler decides what comes of it. */
export function watch(lane: WatchLane): Promise<Success> {
  const { brief } = lane.assignment;
  return withForge(lane, (forge) =>
    brief.type === "issues" ? lookAtIssues(lane, forge, brief) : lookAtPullRequest(lane, forge, brief),
  );
}

async function lookAtIssues({ assignment, worker }: WatchLane, forge: Forge, brief: IssuesBrief): Promise<Success> {
  const { target, base } = assignment.settings;
  const usual = issuePolicy(worker.settings.env);
  const policy = { ...usual, defaultTarget: target ?? usual.defaultTarget };
  return { code: "found_issues", ...(await findNewIssues(forge, policy, brief, base)) };
}

async function lookAtPullRequest(lane: WatchLane, forge: Forge, brief: PullRequestBrief): Promise<Success> {
  const { number, heard, answers } = brief;
  const { isOpen, stamp } = await forge.pulls.get(number);
  if (!isOpen) return { code: "found_remarks", isOpen, stamp, remarks: [], answered: [] };
  for (const answer of answers) await answerRemarks(forge, number, answer);

  const read = (): Promise<Remark[]> => findRemarks(forge, issuePolicy(lane.worker.settings.env), number, heard);
  const isDue = stamp !== brief.stamp || lane.assignment.look % LOOKS_PER_FULL_READ === 0;
  const remarks = isDue ? await settledRemarks(lane, lane.assignment.everyMs, await read(), read) : [];
  // There may be more remarks than one round takes, so a look that has found any is followed by a full one.
  const answered = answers.map(({ task }) => task);
  return { code: "found_remarks", isOpen, stamp: remarks.length > 0 ? null : stamp, remarks, answered };
}
