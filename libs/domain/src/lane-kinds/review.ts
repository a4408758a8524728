import { verdictsOn, workOfLane } from "../draft/owner-queries.ts";
import { asksReviewAgent } from "../protocol/assignment.ts";
import type { Reason } from "../records/reason.ts";
import { isApprovedByPerson } from "../records/verdict.ts";
import { setLastFailure } from "../rules/lanes/renew-retries.ts";
import { attemptFailed } from "../rules/tasks/attempt-failed.ts";
import { moveOn, parkTask } from "../rules/tasks/move-task.ts";
import { recordAcceptance, workOf } from "../rules/verdicts.ts";
import { briefTask, changeOf } from "./briefs.ts";
import type { LaneKindRules } from "./lane-kind.ts";

const REVIEW_CHARS = 2000;

/** Judges one commit of a task: its scope, then the checks, then the review agent. */
export const reviewLane: LaneKindRules<"review"> = {
  station: "review",

  *assign(draft, lane, basics) {
    const work = yield* workOfLane(draft, lane);
    const { summary, evidence } = work.attempt;
    return { ...(yield* briefTask(draft, work, "review", basics)), kind: "review", summary, evidence };
  },

  onSuccess: {
    *accepted(draft, lane, result) {
      const work = yield* workOfLane(draft, lane);
      const { task, attempt } = work;
      const judge = asksReviewAgent(task.spec.risk, attempt.evidence) ? "agent" : "check";
      const plainSummary = judge === "agent" ? "Accepted." : "Judged by its checks alone.";
      recordAcceptance(draft, workOf(attempt), judge, result.summary?.slice(0, REVIEW_CHARS) || plainSummary);

      const commit = changeOf(attempt).work;
      const mayLand = task.spec.risk !== "critical" || isApprovedByPerson(yield* verdictsOn(draft, attempt.id), commit);
      if (mayLand) return yield* moveOn(draft, work, "landing");

      const reason: Reason = {
        code: "approval.required",
        message: `Commit ${commit} has passed review. The task is critical, so a person must approve it.`,
        remedy: { type: "approve_task", task: task.id, commit },
      };
      yield* setLastFailure(draft, attempt.id, null);
      parkTask(draft, task, reason, "landing");
    },
  },

  onFailure: attemptFailed,
};
