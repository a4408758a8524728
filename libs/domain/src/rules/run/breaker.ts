import { Draft } from "../../draft/draft.ts";
import type { Rule } from "../../draft/rule.ts";
import { later } from "../../duration.ts";
import { isFailure, type LaneResult } from "../../records/lane-result.ts";
import type { Lane } from "../../records/lane.ts";
import { parkRun } from "./halt.ts";

/**
 * Parks the run when lanes of several different tasks fail in a row for one cause outside their own change.
 * Each lane kind has its own streak: a builder's success says nothing about a check that is red on the base.
 */
export function* watchForStreak(draft: Draft, lane: Lane, result: LaneResult): Rule {
  const { errors, window } = draft.run.settings.breaker;
  const { [lane.kind]: streak, ...others } = draft.run.streaks;
  if (errors === 0 || lane.task === null) return;
  if (!isFailure(result) || !result.systemic) {
    // An open breaker keeps its streak: that is how a resume knows which tasks were not at fault.
    if (streak && draft.run.halt?.reason?.code !== "breaker.open") draft.changeRun({ streaks: others });
    return;
  }

  const since = later(draft.now, -window).toISOString();
  const earlier = streak?.code === result.code ? streak.failures : [];
  const failures = [
    ...earlier.filter(({ task, at }) => task !== lane.task && at >= since),
    { task: lane.task, at: draft.now.toISOString() },
  ];
  draft.changeRun({ streaks: { ...others, [lane.kind]: { code: result.code, failures } } });
  if (failures.length < errors) return;
  yield* parkRun(draft, "new_work", {
    code: "breaker.open",
    message: `${failures.length} tasks in a row ended with ${result.code}, for a cause outside their own change. The last: ${result.message}`,
    remedy: { type: "resume" },
  });
}
