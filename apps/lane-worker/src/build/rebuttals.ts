import { describeFinding, type BuildResult } from "@laneway/agents";
import type { BuildAssignment, Rebuttal } from "@laneway/domain";
import type { LaneContext } from "@laneway/lane";

/** One message has to hold them, along with the findings of several rounds. */
const MOST_REBUTTALS = 20;
const LONGEST_EVIDENCE = 4000;

/** Undefined when the builder has none, or no reviewer has found anything that it could rebut. */
export function rebuttalsIn(
  result: BuildResult,
  { assignment: { feedback }, masker }: LaneContext<BuildAssignment>,
): Rebuttal[] | undefined {
  const review = feedback.findLast(({ code }) => code === "review.rejected");
  if (!review || !("rebuttals" in result) || !result.rebuttals?.length) return undefined;
  return result.rebuttals.slice(0, MOST_REBUTTALS).map(({ finding, evidence }) => {
    const numbered = review.findings?.[Number(finding) - 1];
    return {
      finding: numbered ? describeFinding(numbered) : String(finding),
      evidence: masker.mask(evidence).slice(0, LONGEST_EVIDENCE),
    };
  });
}
