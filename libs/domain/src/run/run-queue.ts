import { changePublishing } from "../publishing/state.ts";
import type { Draft } from "./draft.ts";

/** A person has acted, so whatever had stopped the run as a whole gets a fresh start. */
export function renewRun(draft: Draft): void {
  const { duty, reason, finalRefines, publishing } = draft.run;
  if (publishing.failure) changePublishing(draft, { owed: true, deferrals: 0, failure: null });
  draft.changeRun({
    reason: null,
    halt: null,
    gateClosed: false,
    gateDeferrals: 0,
    streaks: {},
    duty: duty && { ...duty, attempts: 0, deferrals: 0, limitedSince: null },
    finalRefines: reason?.code === "budget.exhausted" ? 0 : finalRefines,
  });
}

/** Lets a run that holds no place wait for one, or for its approval first. */
export function enqueue(draft: Draft): void {
  renewRun(draft);
  draft.changeRun({ state: draft.run.approvalDue ? "proposed" : "queued" });
}
