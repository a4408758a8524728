import { Draft } from "../draft/draft.ts";
import { workOfLane } from "../draft/owner-queries.ts";
import type { Rule } from "../draft/rule.ts";
import { known } from "../known.ts";
import { panelOf, reviewerLabel } from "../plan/roles.ts";
import type { Lane } from "../records/lane.ts";
import { seatNumberOf } from "../records/owner.ts";
import { NO_GROUNDS, type Ruling } from "../records/verdict.ts";
import { choiceFor } from "../rules/agents/choose-agent.ts";
import { stopTrying } from "../rules/lanes/renew-retries.ts";
import { concludeIfAllHaveSpoken } from "../rules/review/panel.ts";
import { parkRun } from "../rules/run/halt.ts";
import { recordPanelistsWord, workOf } from "../rules/verdicts.ts";
import type { LaneKindRules } from "./lane-kind.ts";
import { briefReview } from "./review-brief.ts";

/** A whole panel's summaries have to fit where one review's would. */
const SUMMARY_CHARS = 500;

/** One reviewer of a panel judges a commit that has passed its checks. */
export const panelReviewLane: LaneKindRules<"panel_review"> = {
  station: "review",

  *assign(draft, lane, basics) {
    const work = yield* workOfLane(draft, lane);
    const panelSize = panelOf(draft.run.settings, work.task.spec).length;
    return { ...(yield* briefReview(draft, lane, work, basics)), kind: "panel_review", panelSize };
  },

  onSuccess: {
    *accepted(draft, lane, result) {
      const summary = `${yield* labelOf(draft, lane)}: ${result.summary?.slice(0, SUMMARY_CHARS) || "Accepted."}`;
      yield* speak(draft, lane, { ...NO_GROUNDS, result: "accepted", summary });
    },
  },

  *onFailure(draft, lane, setback) {
    const { failure, reason } = setback;
    if (failure.code === "review.rejected") {
      const reviewer = yield* labelOf(draft, lane);
      const findings = failure.findings?.map((finding) => ({ ...finding, reviewer }));
      yield* speak(draft, lane, { ...NO_GROUNDS, result: "refused", failure: { ...failure, findings } });
    } else if (setback.next === "park_run") {
      yield* parkRun(draft, setback.stops, reason);
    } else if (setback.next === "give_up") {
      yield* stopTrying(draft, lane.owner, reason);
      yield* concludeIfAllHaveSpoken(draft, yield* workOfLane(draft, lane), lane);
    }
  },
};

function seatOf({ id, owner }: Lane): number {
  return known(seatNumberOf(owner), `the seat of lane ${id}`);
}

function* labelOf(draft: Draft, lane: Lane): Rule<string> {
  return reviewerLabel(choiceFor(draft.run, lane, yield* workOfLane(draft, lane)), seatOf(lane));
}

function* speak(draft: Draft, lane: Lane, ruling: Ruling): Rule {
  const work = yield* workOfLane(draft, lane);
  recordPanelistsWord(draft, workOf(work.attempt), seatOf(lane), ruling);
  yield* concludeIfAllHaveSpoken(draft, work, lane);
}
