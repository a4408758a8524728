import { digestOf } from "../digest.ts";
import type { Draft } from "./draft.ts";
import type { Run } from "./records.ts";

/** What a person approves: the plan, and the commit that it starts from. */
export function runDigest({ planDigest, baseCommit }: Run): string | null {
  return baseCommit === null ? null : digestOf({ planDigest, baseCommit });
}

export function awaitsApproval(run: Run): boolean {
  return run.settings.approval === "required" && (run.approvedDigest === null || run.approvedDigest !== runDigest(run));
}

/** Lets a run that holds no place wait for one, or for its approval first. */
export function enqueue(draft: Draft): void {
  const state = awaitsApproval(draft.run) ? "proposed" : "queued";
  draft.changeRun({ state, reason: null, halt: null, gateClosed: false, gateDeferrals: 0, streaks: {} });
}
