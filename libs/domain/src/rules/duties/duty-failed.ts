import { Draft } from "../../draft/draft.ts";
import type { Rule } from "../../draft/rule.ts";
import { responseTo } from "../../records/failure.ts";
import type { Lane } from "../../records/lane.ts";
import type { Remedy } from "../../records/reason.ts";
import type { Setback } from "../lanes/retry-policy.ts";
import { parkRun } from "../run/halt.ts";

/** A duty has no task to park, so whatever it cannot get past parks the run. */
export function* dutyFailed(draft: Draft, lane: Lane, setback: Setback): Rule {
  if (setback.next === "retry") return;
  if (setback.next === "park_run") return yield* parkRun(draft, setback.stops, setback.reason);
  const isOutOfAttempts = responseTo(setback.failure.code) === "attempts";
  const remedy: Remedy = isOutOfAttempts ? { type: "read_log", lane: lane.id } : setback.reason.remedy;
  yield* parkRun(draft, "agents", { ...setback.reason, remedy });
}
