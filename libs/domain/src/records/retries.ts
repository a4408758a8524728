import type { Budget } from "./failure.ts";
import type { Owner } from "./owner.ts";
import type { Reason } from "./reason.ts";
import type { LaneKind } from "./states.ts";

/** Attempts are counted apart for each kind of lane, so that a failing reviewer uses up none of its builder's. */
export type SpentKey = Exclude<Budget, "attempts"> | `attempts.${LaneKind}` | "waits";

/** How an owner's lanes have failed since it was last renewed. An owner whose lanes never failed has no stored row. */
export interface Retries {
  readonly runId: string;
  readonly owner: Owner;
  readonly spent: Readonly<Partial<Record<SpentKey, number>>>;
  /** Since when a provider's limit, or a target that it cannot move, has kept it from getting anywhere. */
  readonly waitingSince: Date | null;
  /** The next lane is told of it, and does not start before its `until`. */
  readonly lastFailure: Reason | null;
  /** It has stopped trying, although its work is still due. A person's act renews it. */
  readonly hasGivenUp: boolean;
}

export const NO_FAILURES = { spent: {}, waitingSince: null, lastFailure: null, hasGivenUp: false } as const;

/** The last failure, if that is what holds the owner up: it has backed off from it, or has given up over it. */
export function currentTrouble(retries: Retries | undefined): Reason | null {
  if (!retries?.lastFailure) return null;
  return retries.hasGivenUp || retries.lastFailure.until !== undefined ? retries.lastFailure : null;
}
