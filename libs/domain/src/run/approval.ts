import { digestOf } from "../digest.ts";
import type { Draft } from "./draft.ts";
import type { Run } from "./records.ts";

/** What a person approves: the plan, and the commit that it starts from. */
export function runDigest({ planDigest, baseCommit }: Run): string | null {
  return baseCommit === null ? null : digestOf({ planDigest, baseCommit });
}

/** The plan has changed beyond what was approved, so its digest changes, and a person is asked where the plan says so. */
export function requireApproval(draft: Draft, change: unknown): void {
  const { planDigest, settings, approvalDue } = draft.run;
  draft.changeRun({
    planDigest: digestOf({ planDigest, change }),
    approvalDue: approvalDue || settings.approval === "required",
  });
}
