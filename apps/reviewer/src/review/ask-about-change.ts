import {
  describeFinding,
  reviewPrompt,
  reviewResultSchema,
  type ReviewResult,
  type ReviewSituation,
  type ShownChange,
} from "@laneway/agents";
import {
  LaneFailure,
  traitsOf,
  type Dispute,
  type PanelReviewAssignment,
  type Rebuttal,
  type ReviewAssignment,
  type ReviewBrief,
  type Success,
} from "@laneway/domain";
import { listed, mergedBaseCommit, type LaneContext, type Workbench } from "@laneway/lane";
import { mergeBranches } from "@laneway/workspace";
import type { CheckBench } from "../checks/check-bench.ts";
import { rememberFlakes } from "../checks/flakes.ts";
import { askVerdict, showChange } from "./ask-verdict.ts";

/** Puts one task's change to the review agent, in a worktree that is set up. */
export async function askAboutChange(
  { bench, services }: CheckBench,
  assignment: ReviewAssignment | PanelReviewAssignment,
  checks: Pick<ReviewSituation, "passedChecks" | "runningChecks">,
): Promise<ReviewResult> {
  const situation = {
    change: await showChange(bench, assignment.change.base),
    mergeEdits: await showMergeEdits(bench, assignment),
    ...checks,
  };
  return services.during(() =>
    askVerdict(bench, assignment.agent, reviewResultSchema, (howToReport) =>
      reviewPrompt(assignment, { ...situation, howToReport }),
    ),
  );
}

/** In the diff of a merge of base, the builder's additions pass for base's, and what it has dropped of base does not show at all. */
async function showMergeEdits(bench: Workbench, { task, change }: ReviewBrief): Promise<ShownChange | null> {
  const { mirror } = bench.lane;
  const source = await mergedBaseCommit(mirror, traitsOf(task), change);
  return source === null ? null : showChange(bench, (await mergeBranches(mirror, change.base, source)).tree);
}

/** A refusal is thrown, as the lane's failure. */
export async function takeVerdict(
  lane: LaneContext<ReviewAssignment | PanelReviewAssignment>,
  verdict: ReviewResult,
): Promise<Success> {
  const { doubts, rebuttals } = lane.assignment;
  if (verdict.verdict === "accept") {
    await rememberFlakes(lane, doubts);
    return { code: "accepted", summary: verdict.summary ?? null };
  }
  const { findings, answers = [] } = verdict;
  const disputes = disputesOver(rebuttals, answers);
  const message = `The reviewer asks for changes: ${listed(findings.map(describeFinding), 1)}`;
  throw new LaneFailure({ code: "review.rejected", message, findings, ...(disputes.length > 0 && { disputes }) });
}

/** A finding stands unless its reviewer withdraws it. */
function disputesOver(rebuttals: readonly Rebuttal[], answers: NonNullable<ReviewResult["answers"]>): Dispute[] {
  return rebuttals.flatMap((rebuttal, index) => {
    const answer = answers.find((each) => each.rebuttal === index + 1);
    return answer?.stands === false ? [] : { ...rebuttal, answer: answer?.reason ?? null };
  });
}
