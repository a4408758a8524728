import type { Announcement, Assignment, LaneKind, Success } from "@laneway/domain";
import type { Masker, Sandbox } from "@laneway/process";
import type { ProxyMetrics } from "@laneway/proxy";
import type { RunShells } from "@laneway/runtime";
import type { Mirror, Mirrors } from "@laneway/workspace";
import type { Lease } from "./lease/lease.ts";
import type { Output, OutputStream } from "./lease/output-stream.ts";
import type { ProgressReporter } from "./lease/progress-reporter.ts";
import type { BlockedHosts } from "./network/blocked-hosts.ts";
import type { WorkerSettings } from "./settings.ts";
import type { SetupCache } from "./setup/setup-cache.ts";
import type { Slot } from "./slots/slot.ts";

/** What all the lanes of one worker share. */
export interface Worker {
  name: string;
  settings: WorkerSettings;
  mirrors: Mirrors;
  setups: SetupCache;
  sandbox: Sandbox;
  proxyMetrics: ProxyMetrics;
  /** Only the local stack's workers have these. */
  shells?: RunShells | undefined;
  /** In a lane of the local stack: whether `settings` are those of the run's shell, or the stack's for want of one. */
  shell?: "lent" | "missing";
}

/** One lane, as the code that does its work sees it. */
export interface LaneContext<Assigned extends Assignment = Assignment> {
  assignment: Assigned;
  worker: Worker;
  lease: Lease;
  slot: Slot;
  mirror: Mirror;
  masker: Masker;
  log: Output;
  diff: OutputStream;
  progress: ProgressReporter;
  blockedHosts: BlockedHosts;
  /** Runs `cleanUp` when the lane's work is over, however it ends, and before its slot is given back. Last in, first run. */
  whenDone(cleanUp: () => Promise<void>): void;
  /** The same lane in a second slot, for work that goes on beside its own. `signal` stops that work alone. */
  inSecondSlot(signal: AbortSignal): Promise<LaneContext<Assigned>>;
  /** For a wait that takes nothing of this machine. The worker may take another lane meanwhile. */
  whileIdle<Result>(wait: () => Promise<Result>): Promise<Result>;
}

/** Each does one kind of lane. It throws a `LaneFailure` for a cause that it knows, and anything else is deferred. */
export type LaneHandlers = {
  [Kind in LaneKind]?: (lane: LaneContext<Extract<Assignment, { kind: Kind }>>) => Promise<Success>;
};

/** Laneway's own line in a lane's log. */
export function note({ log }: LaneContext, text: string): void {
  log.write(`[laneway] ${text}\n`);
}

/**
 * Tells the people who follow the run, and the lane's log. Each call costs a scheduler one transaction, so this is for
 * what takes time or would surprise them.
 */
export function announce(lane: LaneContext, level: Announcement["level"], code: string, message: string): void {
  note(lane, level === "warning" ? `${code}: ${message}` : message);
  lane.progress.announce({ level, code, message: lane.masker.mask(message) });
}
