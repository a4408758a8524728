import { Draft } from "../../draft/draft.ts";
import { hasLiveLane, retriesOf } from "../../draft/owner-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import { outdateLaneOf } from "../../rules/lanes/close-lane.ts";
import { forgetFailures, renewRetries } from "../../rules/lanes/renew-retries.ts";
import { openLane } from "../open-lane.ts";

// For the run that holds a watch's lanes.

/** It shares its slots with landing and with what the forge is told, which go first. */
const WATCH_PRIORITY = 3;

/** A tick that finds the last look still going on is part of that look. */
export function* lookAtForge(draft: Draft): Rule {
  if (yield* hasLiveLane(draft, "watch")) return;
  yield* renewRetries(draft, ["watch"]);
  yield* openWatchLane(draft);
}

/** A look that has failed is tried again before the next tick, which may be a day away. */
export function* retryLook(draft: Draft): Rule {
  const { lastFailure, hasGivenUp } = yield* retriesOf(draft, "watch");
  if (lastFailure !== null && !hasGivenUp && !(yield* hasLiveLane(draft, "watch"))) yield* openWatchLane(draft);
}

export function* stopLooking(draft: Draft): Rule {
  yield* outdateLaneOf(draft, "watch");
  yield* forgetFailures(draft, "watch");
}

function openWatchLane(draft: Draft): Rule {
  return openLane(draft, { kind: "watch", owner: "watch", priority: WATCH_PRIORITY });
}
