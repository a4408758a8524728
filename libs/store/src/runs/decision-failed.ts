import pg from "pg";

import { Refusal } from "@laneway/domain";

/** A decision has thrown, and not for an outage. It names what the decision was about, so that only that need pay. */
export class DecisionFailed extends Error {
  override readonly name = "DecisionFailed";

  constructor(
    readonly run: string,
    readonly lane: string | null,
    cause: unknown,
  ) {
    super(cause instanceof Error ? cause.message : String(cause), { cause });
  }
}

/** An outage, or a transaction that Postgres has rolled back to end a deadlock. Trying again mends those. */
export function isPassing(error: unknown): boolean {
  if (error instanceof Refusal) return error.kind === "unavailable";
  return error instanceof pg.DatabaseError && Boolean(error.code?.startsWith("40"));
}

/** The error to throw on for one that a decision about this run or lane has met. */
export function blameOn(error: unknown, run: string | undefined, lane: string | null = null): unknown {
  // A refusal is an answer, such as that there is no such run, and no bug.
  const isBug = !isPassing(error) && !(error instanceof Refusal);
  return isBug && run !== undefined ? new DecisionFailed(run, lane, error) : error;
}
