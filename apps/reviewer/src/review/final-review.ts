import { describeFinding, finalReviewPrompt, reviewResultSchema } from "@laneway/agents";
import { LaneFailure, type FinalReviewAssignment, type Success } from "@laneway/domain";
import { headOfBase, listed, obtainFromTarget, openForReading, type LaneContext } from "@laneway/lane";
import { mergeBranches, mergedCommits } from "@laneway/workspace";
import { askVerdict, showChange } from "./ask-verdict.ts";

/** Judges everything that has landed against the goal. */
export async function finalReview(lane: LaneContext<FinalReviewAssignment>): Promise<Success> {
  const { assignment } = lane;
  const since = await startOfOwnWork(lane);
  const bench = await openForReading(lane, since);
  const shown = await showChange(bench, since);
  const verdict = await askVerdict(bench, assignment.agent, reviewResultSchema, (howToReport) =>
    finalReviewPrompt(assignment, shown, howToReport),
  );
  if (verdict.verdict === "accept") return { code: "accepted", summary: verdict.summary ?? null };
  const message = `The final review asks for more: ${listed(verdict.findings.map(describeFinding), 1)}`;
  throw new LaneFailure({ code: "review.rejected", message, findings: verdict.findings });
}

/** Where the run started, with whatever has been merged from base since: that is not the run's work. */
async function startOfOwnWork(lane: LaneContext<FinalReviewAssignment>): Promise<string> {
  const { mirror, assignment } = lane;
  const { baseCommit, commit } = assignment;
  if (commit === baseCommit) return baseCommit;
  await obtainFromTarget(lane, commit);
  if ((await mergedCommits(mirror, baseCommit, commit)).length === 0) return baseCommit;
  const synced = await mirror.mergeBase(commit, await headOfBase(mirror, assignment.base));
  const { tree, clean } = await mergeBranches(mirror, baseCommit, synced);
  return clean ? mirror.commit(tree, [baseCommit, synced], "The run's start, with base merged") : baseCommit;
}
