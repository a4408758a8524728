import type { Dispute } from "../../records/finding.ts";
import type { Failure } from "../../records/failure.ts";
import type { Reason } from "../../records/reason.ts";
import type { Refused } from "../../records/verdict.ts";

const DISPUTES_QUOTED = 3;
const QUOTE_CHARS = 1000;

/** Whether a rebuttal has now been turned down for the second time running. Another round would settle nothing. */
export function isDeadlocked(earlierRefusals: readonly Refused[], { disputes = [] }: Failure): boolean {
  const earlier = earlierRefusals.findLast(({ judge }) => judge === "agent")?.failure.disputes ?? [];
  return disputes.some((dispute) => earlier.some((before) => isSameDispute(before, dispute)));
}

/** A reviewer that answers no rebuttal has not said which findings it holds to, so it is taken to hold to them all. */
function isSameDispute(before: Dispute, now: Dispute): boolean {
  const [first, second] = [before.finding.toLowerCase(), now.finding.toLowerCase()];
  return before.answer === null || first.includes(second) || second.includes(first);
}

/** For a person, with both sides. Null when nothing is in dispute. */
export function reasonOfDispute(task: string, { disputes = [], message }: Failure): Reason | null {
  if (disputes.length === 0) return null;
  const quote = (text: string): string => text.slice(0, QUOTE_CHARS).toWellFormed();
  const cases = disputes
    .slice(0, DISPUTES_QUOTED)
    .flatMap(({ finding, evidence, answer }) => [
      `The finding: ${quote(finding)}`,
      `The builder: ${quote(evidence)}`,
      `The reviewer: ${quote(answer ?? message)}`,
    ]);
  return {
    code: "review.disputed",
    message: ["The builder and the reviewer do not agree.", ...cases].join("\n"),
    remedy: { type: "retry", task },
  };
}
