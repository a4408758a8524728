import type { LaneKind } from "../records/states.ts";
import { adoptLane } from "./adopt.ts";
import { adviseLane } from "./advise.ts";
import { buildLane } from "./build.ts";
import { curateLane } from "./curate.ts";
import { deliverLane } from "./deliver.ts";
import { finalReviewLane } from "./final-review.ts";
import { landLane } from "./land.ts";
import type { LaneKindRules } from "./lane-kind.ts";
import { panelReviewLane } from "./panel-review.ts";
import { pickLane } from "./pick.ts";
import { planLane } from "./plan.ts";
import { pollLane } from "./poll.ts";
import { prepareLane } from "./prepare.ts";
import { publishLane } from "./publish.ts";
import { reviewLane } from "./review.ts";
import { stackLane } from "./stack.ts";
import { triageLane } from "./triage.ts";
import { verifyLane } from "./verify.ts";
import { watchLane } from "./watch.ts";

/** A kind of lane that has no row here does not compile. */
export const LANE_KINDS: { [Kind in LaneKind]: LaneKindRules<Kind> } = {
  prepare: prepareLane,
  plan: planLane,
  build: buildLane,
  adopt: adoptLane,
  advise: adviseLane,
  review: reviewLane,
  panel_review: panelReviewLane,
  pick: pickLane,
  land: landLane,
  stack: stackLane,
  verify: verifyLane,
  final_review: finalReviewLane,
  curate: curateLane,
  triage: triageLane,
  publish: publishLane,
  watch: watchLane,
  deliver: deliverLane,
  poll: pollLane,
};
