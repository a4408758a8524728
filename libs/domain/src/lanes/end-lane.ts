import { formatDuration } from "../duration.ts";
import { gateFailed, targetLanded, targetPrepared } from "../landing/gate-ended.ts";
import { advance } from "../run/advance.ts";
import { watchForStreak } from "../run/breaker.ts";
import type { Draft } from "../run/draft.ts";
import { closeGate, parkRun } from "../run/halt.ts";
import type { Lane } from "../run/records.ts";
import type { Rule } from "../run/rule.ts";
import { known } from "../tasks/change.ts";
import { taskFailed } from "../tasks/task-failed.ts";
import { taskAccepted, taskBuilt } from "../tasks/task-succeeded.ts";
import type { Failure } from "./causes.ts";
import { closeLane, isConclusive } from "./close-lane.ts";
import { isGate, LANE_KINDS } from "./kinds.ts";
import { applyProgress, heldLane, type Lease } from "./record-progress.ts";
import { isFailure, type LaneResult, type Progress } from "./results.ts";

/** Takes a worker's result. False for a stale token. A repeated finish changes nothing. */
export function* finishLane(draft: Draft, lease: Lease, progress: Progress, result: LaneResult): Rule<boolean> {
  const lane = yield* heldLane(draft, lease);
  if (lane === null) return false;
  yield* applyProgress(draft, lane, progress);
  const fits = isFailure(result) || LANE_KINDS[lane.kind].succeedsWith.includes(result.code);
  yield* endLane(
    draft,
    lane,
    fits ? result : { code: "worker.failed", message: `A ${lane.kind} lane reported ${result.code}.` },
  );
  return true;
}

/** Ends a lane whose lease, or whose wait for a worker, has run out. */
export function* expireLane(draft: Draft, id: string): Rule {
  const lane = yield* draft.lane(id);
  if (!lane || lane.state === "ended" || lane.expiresAt > draft.now) return;
  if (lane.state === "startable") return yield* giveUpWaiting(draft, lane);
  const message = `Worker ${lane.worker} stopped answering.`;
  yield* endLane(draft, lane, { code: lane.stopRequested ? "lane.stopped" : "lease.expired", message });
}

/** Ends a claimed lane whose worker is known to be gone, at no cost to its task. */
export function* releaseLane(draft: Draft, id: string): Rule {
  const lane = yield* draft.lane(id);
  if (lane?.state === "claimed")
    yield* endLane(draft, lane, { code: "lane.stopped", message: "Its worker was interrupted." });
}

function* giveUpWaiting(draft: Draft, lane: Lane): Rule {
  const waited = formatDuration(draft.run.settings.limits.wait);
  const reason = {
    code: "worker.unavailable",
    message: `No worker in pool ${lane.pool} took a ${lane.kind} lane within ${waited}.`,
    action: `Start workers for that pool, or wait for its agent's limit to pass. Then: laneway resume ${lane.runId}`,
  };
  yield* closeLane(draft, lane, { code: "lane.stopped", message: reason.message });
  yield* isGate(lane.kind) ? closeGate(draft, reason) : parkRun(draft, "new_work", reason);
  // Without a reason of its own, the task would get another lane, and the run would wait all over again.
  if (lane.task !== null) draft.changeTask(yield* draft.task(lane.task), { reason });
  yield* advance(draft);
}

function* endLane(draft: Draft, lane: Lane, result: LaneResult): Rule {
  yield* closeLane(draft, lane, result);
  yield* applyResult(draft, lane, result);
  if (isConclusive(result)) {
    if (lane.task !== null) draft.changeTask(yield* draft.task(lane.task), { limitedSince: null });
    yield* watchForStreak(draft, lane, result);
  }
  yield* advance(draft);
}

function* applyResult(draft: Draft, lane: Lane, result: LaneResult): Rule {
  if (isFailure(result)) return yield* applyFailure(draft, lane, result);
  switch (result.code) {
    case "prepared":
      return yield* targetPrepared(draft, result);
    case "landed":
      return yield* targetLanded(draft, lane, result);
    case "built":
      return taskBuilt(draft, yield* draft.task(known(lane.task, "the lane's task")), result);
    case "accepted":
      return taskAccepted(draft, yield* draft.task(known(lane.task, "the lane's task")));
  }
}

function* applyFailure(draft: Draft, lane: Lane, failure: Failure): Rule {
  if (lane.task === null) return yield* gateFailed(draft, lane, failure);
  yield* taskFailed(draft, yield* draft.task(lane.task), lane, failure);
}
