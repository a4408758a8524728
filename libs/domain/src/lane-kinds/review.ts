import { workOfLane } from "../draft/owner-queries.ts";
import { mayBeBuiltOn } from "../plan/gate.ts";
import { SPECULATES } from "../protocol/capabilities.ts";
import { isWritingTests } from "../records/attempt.ts";
import type { Run } from "../records/run.ts";
import { isInContest, moveEntrant } from "../rules/contest/entrants.ts";
import { renewNeeds } from "../rules/lanes/renew-needs.ts";
import { setLastFailure } from "../rules/lanes/renew-retries.ts";
import { acceptWork } from "../rules/review/accept-work.ts";
import { convenePanel } from "../rules/review/panel.ts";
import { addToTally } from "../rules/tally.ts";
import { attemptFailed } from "../rules/tasks/attempt-failed.ts";
import { handTestsOn } from "../rules/tasks/tests-first.ts";
import { recordConcerns, recordDoubts, workOf } from "../rules/verdicts.ts";
import type { LaneKindRules } from "./lane-kind.ts";
import { briefReview, isChecksOnly } from "./review-brief.ts";

/** It keeps the agents that are started in vain to about one in four. */
const GREEN_REVIEWS_PER_RED = 3;

/** Judges one commit of a task: its scope, then the checks, then the review agent. */
export const reviewLane: LaneKindRules<"review"> = {
  station: "review",

  *onClaim(draft, lane, capabilities) {
    if (draft.run.speculates || !capabilities.includes(SPECULATES)) return;
    // With no check to wait for, there is nothing to speculate on.
    if (!mayBeBuiltOn((yield* workOfLane(draft, lane)).task.spec, draft.run.settings)) return;
    draft.changeRun({ speculates: true });
    yield* renewNeeds(draft);
  },

  *assign(draft, lane, basics) {
    const work = yield* workOfLane(draft, lane);
    const brief = yield* briefReview(draft, lane, work, basics);
    return {
      ...brief,
      kind: "review",
      isChecksOnly: isChecksOnly(work, brief),
      isBesideChecks: reviewsBesideChecks(draft.run),
      isByGit: work.attempt.author?.type === "git",
    };
  },

  onSuccess: {
    *accepted(draft, lane, { summary }) {
      addToTally(draft, { greenReviews: 1 });
      yield* acceptWork(draft, yield* workOfLane(draft, lane), lane.agent === null ? "check" : "agent", summary);
    },

    *passed(draft, lane) {
      const work = yield* workOfLane(draft, lane);
      if (isInContest(work)) moveEntrant(draft, work, { stage: "passed" });
      else if (isWritingTests(work.task.spec, work.attempt)) handTestsOn(draft, work);
      else yield* convenePanel(draft, work);
    },

    // The doubt is stored before any agent is asked, so that it outlives a failure of that agent. The next lane asks.
    *doubted(draft, lane, { flakes, concerns = [] }) {
      const { attempt } = yield* workOfLane(draft, lane);
      recordDoubts(draft, workOf(attempt), flakes);
      recordConcerns(draft, workOf(attempt), concerns);
      yield* setLastFailure(draft, attempt.id, null);
    },
  },

  *onFailure(draft, lane, setback) {
    const { code } = setback.failure;
    if (code === "review.rejected") addToTally(draft, { greenReviews: 1 });
    if (code === "check.failed" || code === "check.modified_tree") addToTally(draft, { redReviews: 1 });
    yield* attemptFailed(draft, lane, setback);
  },
};

/** That saves the agent's time when the checks pass, and wastes its price when they fail. */
function reviewsBesideChecks({ settings, tally }: Run): boolean {
  if (settings.gate?.review !== undefined) return settings.gate.review === "beside_checks";
  return tally.greenReviews >= GREEN_REVIEWS_PER_RED * (tally.redReviews + 1);
}
