import { describeFinding, finalReviewPrompt } from "@laneway/agents";
import { LaneFailure, type FinalReviewAssignment, type Success } from "@laneway/domain";
import { listed, openForReading, type Lane } from "@laneway/lane";
import { askVerdict, showChange } from "./ask-verdict.ts";

/** Judges everything that has landed against the goal. */
export async function finalReview(lane: Lane<FinalReviewAssignment>): Promise<Success> {
  const { assignment } = lane;
  const bench = await openForReading(lane, assignment.baseCommit);
  const shown = await showChange(bench, assignment.baseCommit);
  const verdict = await askVerdict(bench, assignment.agent, (howToReport) =>
    finalReviewPrompt(assignment, shown, howToReport),
  );
  if (verdict.verdict === "accept") return { code: "accepted", summary: verdict.summary ?? null };
  const message = `The final review asks for more: ${listed(verdict.findings.map(describeFinding), 1)}`;
  throw new LaneFailure({ code: "review.rejected", message, findings: verdict.findings });
}
