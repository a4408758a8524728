import { known, type Duty, type Reason, type Run, type RunStatus, type StoredRunState } from "@laneway/domain";

/** A run as its table holds it. The status is spread over columns, so that indexes and constraints can use them. */
export type RunRow = Omit<Run, "status" | "duty"> & {
  state: StoredRunState;
  reason: Reason | null;
  endedAt: Date | null;
  currentDuty: Duty | null;
};

export function rowOfRun({ status, duty, ...run }: Run): RunRow {
  return { ...run, reason: null, endedAt: null, ...status, currentDuty: duty };
}

export function runOfRow({ state, reason, endedAt, currentDuty, ...run }: RunRow): Run {
  return { ...run, status: statusOf({ state, reason, endedAt }), duty: currentDuty };
}

function statusOf({ state, reason, endedAt }: Pick<RunRow, "state" | "reason" | "endedAt">): RunStatus {
  if (state === "needs_human") return { state, reason: known(reason, "why the run is parked") };
  if (state === "done" || state === "cancelled") return { state, endedAt: known(endedAt, "when the run ended") };
  return { state };
}
