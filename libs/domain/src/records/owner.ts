/** Work for an agent that concerns the whole run. A run has one duty at a time, and only while it has no open task. */
export type Duty = "plan" | "final_review" | "curate";

export type AttemptId = `attempt:${string}:${number}`;
/** One reviewer's place on the panel that judges an attempt, counted from 1. */
export type SeatId = `seat:${number}:${AttemptId}`;
export type CandidateId = `candidate:${number}`;

/**
 * Whom a lane works for: an attempt, a seat on its panel, a candidate, the run's delivery to its forge, a watch, or the run itself,
 * which is an owner once for each thing that it has to do. An owner has one live lane at a time, and one record of its
 * `Retries`.
 */
export type Owner = AttemptId | SeatId | CandidateId | "delivery" | "watch" | `run:${"prepare" | "poll" | Duty}`;

/** The owners of the lanes that prepare the target, or make, verify and push its commits. */
export function ownsGateLanes(owner: Owner): boolean {
  return owner === "run:prepare" || owner.startsWith("candidate:");
}

export function seatsOf(attempt: AttemptId, count: number): SeatId[] {
  return Array.from({ length: count }, (_, index): SeatId => `seat:${index + 1}:${attempt}`);
}

/** Null for an owner that is no seat. */
export function seatNumberOf(owner: Owner): number | null {
  return owner.startsWith("seat:") ? Number(owner.split(":")[1]) : null;
}

/** For an attempt or a seat. */
export function attemptOfOwner(owner: Owner): AttemptId {
  return owner.slice(owner.indexOf("attempt:")) as AttemptId;
}
