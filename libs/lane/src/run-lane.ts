import { isFailure, LaneFailure, type Assignment, type Failure, type LaneResult, type Success } from "@laneway/domain";
import { messageOf, type Logger } from "@laneway/runtime";
import { GitError } from "@laneway/workspace";
import type { LaneContext, LaneHandlers, Worker } from "./lane.ts";
import { LeaseLost, type Lease } from "./lease/lease.ts";
import { OutputStream } from "./lease/output-stream.ts";
import { ProgressReporter } from "./lease/progress-reporter.ts";
import { reportResult } from "./lease/report-result.ts";
import { maskerFor, reportable } from "./reportable.ts";
import type { SlotPool } from "./slots/slot-pool.ts";

export interface LaneHost {
  worker: Worker;
  slots: SlotPool;
  handlers: LaneHandlers;
  logger: Logger;
}

/** From a claim to its finish. Returns the lane's code, or `lease.lost` when its result counted for nothing. */
export async function runLane(host: LaneHost, assignment: Assignment, lease: Lease): Promise<string> {
  const masker = maskerFor(assignment, host.worker.settings);
  const log = new OutputStream(lease, "log", masker);
  const diff = new OutputStream(lease, "diff", masker);
  const progress = new ProgressReporter(lease);
  try {
    const outcome = await work(host, { assignment, worker: host.worker, lease, masker, log, diff, progress }).catch(
      (error: unknown) => failureOf(error, lease, host.logger),
    );
    const result: LaneResult = reportable(outcome, masker);
    if (isFailure(result)) log.write(`[laneway] ${result.code}: ${result.message}\n`);
    await Promise.all([log.close(), diff.close()]);
    return await reportResult(lease, progress.latest, result);
  } catch (error) {
    // Its heartbeats end here, so the lease runs out and another lane takes over.
    if (!(error instanceof LeaseLost)) host.logger.error({ lane: lease.lane, err: error }, "could not report a lane");
    return "lease.lost";
  } finally {
    lease.end();
  }
}

async function work(
  { worker, slots, handlers, logger }: LaneHost,
  parts: Omit<LaneContext, "slot" | "mirror" | "whenDone">,
): Promise<Success> {
  const { repo, run, kind } = parts.assignment;
  parts.lease.signal.throwIfAborted();
  // A worker claims only the kinds that it has a handler for.
  const handler = handlers[kind] as (lane: LaneContext) => Promise<Success>;
  const mirror = await worker.mirrors.open(repo);
  const slot = await slots.take(repo, run);
  const cleanUps: (() => Promise<void>)[] = [];
  try {
    return await handler({ ...parts, slot, mirror, whenDone: (cleanUp) => cleanUps.unshift(cleanUp) });
  } finally {
    for (const cleanUp of cleanUps)
      await cleanUp().catch((err: unknown) =>
        logger.warn({ lane: parts.lease.lane, err }, "could not clean up a lane"),
      );
    slots.give(slot);
  }
}

function failureOf(error: unknown, lease: Lease, logger: Logger): Failure {
  if (error instanceof LaneFailure) return error.failure;
  if (error instanceof GitError) return { code: "git.failed", message: error.message };
  if (lease.signal.aborted) return { code: "lane.stopped", message: "Stopped by a pause, a cancel or a drain." };
  logger.error({ lane: lease.lane, err: error }, "a lane met an unexpected error");
  return { code: "worker.failed", message: messageOf(error) };
}
