import { Draft } from "../draft/draft.ts";
import { retriesOf } from "../draft/owner-queries.ts";
import type { Rule } from "../draft/rule.ts";
import { known } from "../known.ts";
import { refusesWork } from "../records/failure.ts";
import type { Lane } from "../records/lane.ts";
import { NO_FAILURES } from "../records/retries.ts";
import type { Run } from "../records/run.ts";
import { dutyFailed } from "../rules/duties/duty-failed.ts";
import { finishDuty } from "../rules/duties/next-duty.ts";
import type { Setback } from "../rules/lanes/retry-policy.ts";
import { lessonsFor } from "../rules/lessons/relevant.ts";
import { parkRun } from "../rules/run/halt.ts";
import { recordAcceptance, recordRefusal, type Judged } from "../rules/verdicts.ts";
import { briefRun, feedbackOn, outlineOfRun } from "./briefs.ts";
import type { LaneKindRules } from "./lane-kind.ts";

const MOST_FOLLOW_UPS = 3;

/** An agent judges all that has landed against the goal. */
export const finalReviewLane: LaneKindRules<"final_review"> = {
  station: "review",
  limits: { refine_rounds: MOST_FOLLOW_UPS },

  *assign(draft, lane, basics) {
    return {
      ...(yield* briefRun(draft, lane, basics)),
      kind: "final_review",
      baseCommit: known(draft.run.baseCommit, "the run's base"),
      outline: yield* outlineOfRun(),
      lessons: yield* lessonsFor(draft, "review", ["**"]),
      feedback: yield* feedbackOn(draft, null),
    };
  },

  onSuccess: {
    *accepted(draft, lane, { summary }) {
      recordAcceptance(draft, wholeRun(draft.run, lane), "agent", summary);
      yield* finishDuty(draft, "final_review");
    },
  },

  onFailure(draft, lane, setback) {
    return refusesWork(setback.failure.code) ? planFollowUps(draft, lane, setback) : dutyFailed(draft, lane, setback);
  },
};

function wholeRun({ head }: Run, { round }: Lane): Judged {
  return { attempt: null, round, commit: head };
}

/** The findings go to the plan agent, whose follow-up tasks run like any others. */
function* planFollowUps(draft: Draft, lane: Lane, { failure, next }: Setback): Rule {
  const { growth } = draft.run.settings;
  recordRefusal(draft, wholeRun(draft.run, lane), failure);
  draft.changeRun({ duty: growth ? "plan" : null });

  // The next final review judges other work, so it starts afresh but for the count of these rounds.
  const retries = yield* retriesOf(draft, lane.owner);
  draft.retries.change(retries, { ...NO_FAILURES, spent: { refine_rounds: retries.spent.refine_rounds ?? 0 } });

  if (!growth) {
    const message = `${failure.message} The plan sets \`growth: false\`, so no agent may add tasks.`;
    yield* parkRun(draft, "nothing", { code: "growth.refused", message, remedy: { type: "amend" } });
  } else if (next !== "retry") {
    const message = `${failure.message} That is after ${MOST_FOLLOW_UPS} rounds of follow-up tasks.`;
    yield* parkRun(draft, "nothing", { code: "budget.exhausted", message, remedy: { type: "resume" } });
  }
}
