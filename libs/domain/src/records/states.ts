import { z } from "zod";

// A released client refuses a state, an outcome or a kind that it does not know, so those that `/v1` shows must not grow.

export const runStateSchema = z.enum([
  "proposed",
  "queued",
  "active",
  "paused",
  "reviewing",
  "needs_human",
  "done",
  "cancelled",
]);
export type RunState = z.infer<typeof runStateSchema>;
/** `watching` is the state of the run that holds a watch's lanes. No report shows such a run. */
export type StoredRunState = RunState | "watching";

export const taskStateSchema = z.enum([
  "pending",
  "building",
  "reviewing",
  "landing",
  "expanded",
  "needs_human",
  "done",
  "cancelled",
]);
export type TaskState = z.infer<typeof taskStateSchema>;
/** A `delivered` task waits for its own pull request to be merged. It holds neither locks nor a place. */
export type StoredTaskState = TaskState | "delivered";

export function shownStateOfTask(state: StoredTaskState): TaskState {
  return state === "delivered" ? "landing" : state;
}

export const taskOutcomeSchema = z.enum(["landed", "unchanged", "answered", "split", "skipped"]);
export type TaskOutcome = z.infer<typeof taskOutcomeSchema>;

export const laneStateSchema = z.enum(["startable", "claimed", "ended"]);
export type LaneState = z.infer<typeof laneStateSchema>;

/** The kinds that `/v1` shows. */
export const shownLaneKindSchema = z.enum([
  "prepare",
  "plan",
  "build",
  "advise",
  "review",
  "land",
  "final_review",
  "curate",
  "triage",
  "publish",
]);
export type ShownLaneKind = z.infer<typeof shownLaneKindSchema>;

export const laneKindSchema = z.enum([
  ...shownLaneKindSchema.options,
  "stack",
  "verify",
  "adopt",
  "panel_review",
  "pick",
  "watch",
  "deliver",
  "poll",
]);
export type LaneKind = z.infer<typeof laneKindSchema>;

/**
 * Stacking, verifying and delivering are parts of a landing, and a panel's verdicts and a pick among attempts are parts of a review.
 * Adopting a person's commit takes the place of a build.
 */
export function shownKindOf(kind: LaneKind): ShownLaneKind {
  if (kind === "adopt") return "build";
  if (kind === "watch" || kind === "poll") return "publish";
  if (kind === "panel_review" || kind === "pick") return "review";
  return kind === "stack" || kind === "verify" || kind === "deliver" ? "land" : kind;
}

/** The states in which a task holds its locks and one of the run's places. */
export type Stage = "building" | "reviewing" | "landing";

export function isInFlight(state: StoredTaskState): state is Stage {
  return state === "building" || state === "reviewing" || state === "landing";
}

/** A finished run or task never changes again. */
export function isFinished(state: StoredRunState | StoredTaskState): boolean {
  return state === "done" || state === "cancelled";
}

/** A working run holds a place in the run queue, and its repository's target. */
export function isWorking(state: StoredRunState): boolean {
  return state === "active" || state === "reviewing";
}

/** Lane kinds that share a worker's slots. Landing has slots of its own, so that long reviews cannot starve it. */
export const stationSchema = z.enum(["build", "review", "land"]);
export type Station = z.infer<typeof stationSchema>;
