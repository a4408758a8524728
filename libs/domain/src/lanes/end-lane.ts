import { formatDuration } from "../duration.ts";
import { gateFailed, targetLanded, targetPrepared } from "../landing/gate-ended.ts";
import { advance } from "../run/advance.ts";
import { watchForStreak } from "../run/breaker.ts";
import type { Draft } from "../run/draft.ts";
import { closeGate, parkRun } from "../run/halt.ts";
import type { Duty, Lane, Task } from "../run/records.ts";
import type { Rule } from "../run/rule.ts";
import { taskFailed } from "../tasks/task-failed.ts";
import { taskAccepted, taskAnswered, taskBuilt, taskTriaged, taskUpToDate } from "../tasks/task-succeeded.ts";
import { closeLane, isConclusive } from "./close-lane.ts";
import { isGate, LANE_KINDS } from "./kinds.ts";
import { applyProgress, heldLane, type LeaseKey } from "./record-progress.ts";
import { isFailure, type LaneResult, type Progress } from "./results.ts";
import { dutyFailed, finalReviewAccepted, goalPlanned, lessonsCurated } from "../duties/duty-ended.ts";
import { growTask, replanTask } from "../growth/grow-task.ts";
import { giveUpPublishing, publishingEnded } from "../publishing/publish-lane.ts";

/** Takes a worker's result. False for a stale token. A repeated finish changes nothing, and gets the same answer. */
export function* finishLane(draft: Draft, lease: LeaseKey, progress: Progress, result: LaneResult): Rule<boolean> {
  const lane = yield* heldLane(draft, lease);
  if (lane === null) {
    const ended = yield* draft.lane(lease.lane);
    if (ended?.tokenHash !== lease.tokenHash) return false;
    // A scheduler may have ended it with the same code, but without the worker's last checkpoint.
    return ended.result?.code === result.code && ended.progressSerial >= progress.serial;
  }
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
  if (lane.kind === "publish") giveUpPublishing(draft, reason);
  else yield* isGate(lane.kind) ? closeGate(draft, reason) : parkRun(draft, "new_work", reason);
  // Without a reason of its own, the task would get another lane, and the run would wait all over again.
  if (lane.task !== null) draft.changeTask(yield* draft.task(lane.task), { reason });
  yield* advance(draft);
}

function* endLane(draft: Draft, lane: Lane, result: LaneResult): Rule {
  const task = lane.task === null ? null : yield* draft.task(lane.task);
  // An amendment may have dropped the duty that the lane was opened for.
  const duty = draft.run.duty?.lane === lane.id ? draft.run.duty : null;
  yield* closeLane(draft, lane, result);

  if (task && isConclusive(result)) draft.changeTask(task, { limitedSince: null });
  if (task) yield* applyToTask(draft, task, lane, result);
  else if (duty) yield* applyToDuty(draft, duty, lane, result);
  else if (lane.kind === "publish") publishingEnded(draft, lane, result);
  else if (isGate(lane.kind)) yield* applyToGate(draft, lane, result);
  if (isConclusive(result)) yield* watchForStreak(draft, lane, result);
  yield* advance(draft);
}

// `finishLane` has seen to it that a success is one that the lane's kind can have.

function* applyToTask(draft: Draft, task: Task, lane: Lane, result: LaneResult): Rule {
  if (isFailure(result)) return yield* taskFailed(draft, task, lane, result);
  if (result.code === "built") return taskBuilt(draft, task, result);
  if (result.code === "accepted") return taskAccepted(draft, task, result);
  if (result.code === "up_to_date") return yield* taskUpToDate(draft, task);
  if (result.code === "triaged") return yield* taskTriaged(draft, task, result);
  if (result.code === "answered") return yield* taskAnswered(draft, task, result);
  // A task that a person has skipped meanwhile must not leave new work behind.
  if (task.skip !== null) return;
  if (result.code === "planned") return yield* replanTask(draft, task, lane, result);
  if (result.code === "split" || result.code === "needs_dependency" || result.code === "needs_scope")
    yield* growTask(draft, task, lane, result);
}

function* applyToDuty(draft: Draft, duty: Duty, lane: Lane, result: LaneResult): Rule {
  if (isFailure(result)) return yield* dutyFailed(draft, duty, lane, result);
  if (result.code === "planned") return yield* goalPlanned(draft, duty, lane, result);
  if (result.code === "accepted") return finalReviewAccepted(draft);
  if (result.code === "curated") yield* lessonsCurated(draft, duty, lane, result);
}

function* applyToGate(draft: Draft, lane: Lane, result: LaneResult): Rule {
  if (isFailure(result)) return yield* gateFailed(draft, lane, result);
  if (result.code === "prepared") return yield* targetPrepared(draft, result);
  if (result.code === "landed") yield* targetLanded(draft, lane, result);
}
