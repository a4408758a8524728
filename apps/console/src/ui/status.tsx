import type { LaneReport, RunReport, TaskReport } from "@laneway/client";
import { isFailureCode, isInFlight, isWorking, type RunState, type Station, type TaskState } from "@laneway/domain";
import type { VNode } from "preact";
import { Icon, type IconName } from "./icon.tsx";
import { LANE_TONES } from "./lane-tone.ts";

/** The colours of styles/tokens.css. */
export type Tone = Station | "good" | "bad" | "attention" | "idle";

/** How a state looks. Its colour never stands alone: there is always a shape and a word. */
export interface Status {
  label: string;
  tone: Tone;
  icon: IconName;
}

export const STATUSES: Record<RunState | TaskState, Status> = {
  proposed: { label: "Proposed", tone: "attention", icon: "attention" },
  queued: { label: "Queued", tone: "idle", icon: "ring" },
  active: { label: "Active", tone: "build", icon: "working" },
  paused: { label: "Paused", tone: "idle", icon: "paused" },
  pending: { label: "Pending", tone: "idle", icon: "ring" },
  building: { label: "Building", tone: "build", icon: "working" },
  reviewing: { label: "Reviewing", tone: "review", icon: "working" },
  landing: { label: "Landing", tone: "land", icon: "working" },
  expanded: { label: "Split", tone: "build", icon: "split" },
  needs_human: { label: "Needs you", tone: "attention", icon: "attention" },
  done: { label: "Done", tone: "good", icon: "done" },
  cancelled: { label: "Cancelled", tone: "idle", icon: "stopped" },
};

/** For work that is under way in a run that stands still. */
export const STOPPED: Status = { ...STATUSES.paused, label: "Stopped" };

/** For work that waits at the forge. */
const TO_MERGE: Status = { ...STATUSES.landing, label: "To merge", icon: "ring" };

const CODE_NAMES: Record<string, string> = {
  "agent.blocked": "Question",
  "check.flaky": "Flaky check",
  "check.weakened": "Weakened tests",
  "network.blocked": "Blocked host",
  "path.protected": "Protected path",
};

export function codeInWords(code: string): string {
  return CODE_NAMES[code] ?? inWords(code);
}

/** `final_review` as "Final review". */
export function inWords(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll(/[._]/g, " ");
}

/** A run that is done is green only if none of its tasks was skipped. */
export function runStatus({ state, counts, reason }: RunReport): Status {
  if (reason?.code === "pull_request.open") return TO_MERGE;
  const hasSkipped = counts !== null && counts.skipped > 0;
  return state === "done" && hasSkipped ? { ...STATUSES.done, tone: "idle" } : STATUSES[state];
}

/** A task keeps its state while its run is paused or parked, though no lane is at work on it. */
export function isStopped(run: RunReport, { state, reason }: TaskReport): boolean {
  // An open pull request is in the forge's hands, whatever becomes of the run.
  if (reason?.code === "pull_request.open") return false;
  return isInFlight(state) && (!isWorking(run.state) || reason?.remedy?.type === "see_run");
}

export function taskStatus(run: RunReport, task: TaskReport): Status {
  const { state, outcome, reason } = task;
  if (outcome !== null) return { ...STATUSES[outcome === "skipped" ? "cancelled" : "done"], label: inWords(outcome) };
  if (reason?.code === "pull_request.open") return TO_MERGE;
  if (isStopped(run, task)) return STOPPED;
  // One that has a reason waits for something, such as a worker, so nothing spins.
  return isInFlight(state) && reason !== null ? { ...STATUSES[state], icon: "ring" } : STATUSES[state];
}

export function laneStatus({ state, kind, code }: LaneReport): Status {
  if (state === "startable") return STATUSES.queued;
  if (state === "claimed") return { label: "Running", tone: LANE_TONES[kind], icon: "working" };
  if (code === null || code === "lane.stopped") return { ...STATUSES.cancelled, label: "Stopped" };
  // Beside the lane's kind, "Review rejected" would say it twice.
  const label = inWords(code.replace(`${kind}.`, ""));
  if (code === "doubted") return { ...STATUSES.needs_human, label };
  if (!isFailureCode(code)) return { ...STATUSES.done, label };
  return { label, tone: code === "agent.blocked" ? "attention" : "bad", icon: "attention" };
}

export function Badge({ status: { label, tone, icon } }: { status: Status }): VNode {
  return (
    <span class="badge" data-tone={tone}>
      <Icon name={icon} />
      {label}
    </span>
  );
}
