import { isFailure, LaneFailure, type Assignment, type Failure, type LaneResult, type Success } from "@laneway/domain";
import { messageOf, type Logger } from "@laneway/runtime";
import { GitError, GitInterrupted, withGitBounds, type GitBounds } from "@laneway/workspace";
import type { LaneContext, LaneHandlers, Worker } from "./lane.ts";
import { LeaseLost, stoppedAlsoBy, type Lease } from "./lease/lease.ts";
import { OutputStream } from "./lease/output-stream.ts";
import { ProgressReporter } from "./lease/progress-reporter.ts";
import { reportResult } from "./lease/report-result.ts";
import { BlockedHosts } from "./network/blocked-hosts.ts";
import { requireConfinable } from "./network/confinement.ts";
import { maskerFor, reportable } from "./reportable.ts";
import type { SlotPool } from "./slots/slot-pool.ts";
import type { Slot } from "./slots/slot.ts";
import { workerForRun } from "./worker-for-run.ts";

export interface LaneHost {
  worker: Worker;
  slots: SlotPool;
  handlers: LaneHandlers;
  logger: Logger;
  /** Hears when a lane begins to wait for something outside the machine, and when it goes on. */
  onIdle?: (isIdle: boolean) => void;
}

/** Long enough for a stopped lane to tidy up, and short enough that a call which hangs soon frees its slot. */
const GIT_GRACE_MS = 3000;
/** A `limits.timeout` below this is meant for agents. On a busy machine it would fail git calls that are sound. */
const SHORTEST_GIT_TIMEOUT_MS = 5000;

/** From a claim to its finish. Returns the lane's code, or `lease.lost` when its result counted for nothing. */
export async function runLane(host: LaneHost, assignment: Assignment, lease: Lease): Promise<string> {
  const worker = await workerForRun(host.worker, assignment.run);
  const masker = maskerFor(assignment, worker.settings);
  const log = new OutputStream(lease, "log", masker);
  const diff = new OutputStream(lease, "diff", masker);
  const progress = new ProgressReporter(lease);
  const blockedHosts = new BlockedHosts();
  try {
    const parts = { assignment, worker, lease, masker, log, diff, progress, blockedHosts };
    const outcome = await withGitBounds(boundsOf(assignment, lease), () => work(host, parts)).catch((error: unknown) =>
      blockedHosts.explain(parts, failureOf(error, lease, host.logger)),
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

function boundsOf({ settings }: Assignment, lease: Lease): GitBounds {
  const timeoutMs = Math.max(settings.limits.timeout, SHORTEST_GIT_TIMEOUT_MS);
  return { stop: lease.signal, graceMs: GIT_GRACE_MS, timeoutMs };
}

async function work(
  { worker, slots, handlers, logger, onIdle }: LaneHost,
  parts: Omit<LaneContext, "slot" | "mirror" | "log" | "whenDone" | "inSecondSlot" | "whileIdle"> & {
    log: OutputStream;
  },
): Promise<Success> {
  const { repo, run, kind } = parts.assignment;
  parts.lease.signal.throwIfAborted();
  // Every lane that runs a program asks this too. The run's first lane asks so that nothing at all is begun.
  if (kind === "prepare") await requireConfinable(parts);
  // A worker claims only the kinds that it has a handler for.
  const handler = handlers[kind] as (lane: LaneContext) => Promise<Success>;
  const mirror = await worker.mirrors.open(repo);
  const taken: Slot[] = [];
  const cleanUps: (() => Promise<void>)[] = [];

  async function inNewSlot(lease: Lease): Promise<LaneContext> {
    const slot = await slots.take(repo, run);
    taken.push(slot);
    return {
      ...parts,
      lease,
      slot,
      mirror,
      log: parts.log.output(),
      whenDone: (cleanUp) => cleanUps.unshift(cleanUp),
      inSecondSlot: (signal) => inNewSlot(stoppedAlsoBy(lease, signal)),
      whileIdle(wait) {
        onIdle?.(true);
        return wait().finally(() => onIdle?.(false));
      },
    };
  }

  try {
    return await handler(await inNewSlot(parts.lease));
  } finally {
    for (const cleanUp of cleanUps)
      await cleanUp().catch((err: unknown) =>
        logger.warn({ lane: parts.lease.lane, err }, "could not clean up a lane"),
      );
    for (const slot of taken) slots.give(slot);
  }
}

function failureOf(error: unknown, lease: Lease, logger: Logger): Failure {
  if (error instanceof LaneFailure) return error.failure;
  const wasStopped = error instanceof GitInterrupted && lease.signal.aborted;
  if (error instanceof GitError && !wasStopped) return { code: "git.failed", message: error.message };
  if (lease.signal.aborted) return { code: "lane.stopped", message: "Stopped by a pause, a cancel or a drain." };
  logger.error({ lane: lease.lane, err: error }, "a lane met an unexpected error");
  return { code: "worker.failed", message: messageOf(error) };
}
