import { digestOf } from "../../digest.ts";
import { Draft } from "../../draft/draft.ts";

/** The plan has changed beyond what was approved, so its digest changes, and a person is asked where the plan says so. */
export function requireApproval(draft: Draft, change: unknown): void {
  const { planDigest, settings, approvalDue } = draft.run;
  draft.changeRun({
    planDigest: digestOf({ planDigest, change }),
    approvalDue: approvalDue || settings.approval === "required",
  });
}
