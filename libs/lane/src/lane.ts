import type { Assignment, LaneKind, Success } from "@laneway/domain";
import type { Masker, Sandbox } from "@laneway/process";
import type { Mirror, Mirrors } from "@laneway/workspace";
import type { Lease } from "./lease/lease.ts";
import type { OutputStream } from "./lease/output-stream.ts";
import type { ProgressReporter } from "./lease/progress-reporter.ts";
import type { WorkerSettings } from "./settings.ts";
import type { Slot } from "./slots/slot.ts";

/** What all the lanes of one worker share. */
export interface Worker {
  name: string;
  settings: WorkerSettings;
  mirrors: Mirrors;
  sandbox: Sandbox;
}

/** One lane, as the code that does its work sees it. */
export interface LaneContext<Assigned extends Assignment = Assignment> {
  assignment: Assigned;
  worker: Worker;
  lease: Lease;
  slot: Slot;
  mirror: Mirror;
  masker: Masker;
  log: OutputStream;
  diff: OutputStream;
  progress: ProgressReporter;
}

/** Each does one kind of lane. It throws a `LaneFailure` for a cause that it knows, and anything else is deferred. */
export type LaneHandlers = {
  [Kind in LaneKind]?: (lane: LaneContext<Extract<Assignment, { kind: Kind }>>) => Promise<Success>;
};

/** Laneway's own line in a lane's log. */
export function note({ log }: LaneContext, text: string): void {
  log.write(`[laneway] ${text}\n`);
}
