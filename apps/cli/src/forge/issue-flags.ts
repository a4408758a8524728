import type { Query } from "@laneway/forge";
import { usageError } from "../failure.ts";
import type { PlanFlags } from "../plan-flags.ts";

export interface IssueFlags extends PlanFlags {
  issues?: number[];
  label?: string[];
  milestone?: string;
  triage?: boolean;
  overrideTarget?: boolean;
}

/** Null when the flags select no issue. */
export function queryOf({ issues, label, milestone, triage, overrideTarget }: IssueFlags): Query | null {
  const filter = (label ?? milestone) === undefined ? null : { labels: label ?? [], milestone };
  if (issues || filter) return { numbers: issues ?? [], filter };
  if (!triage && !overrideTarget) return null;
  throw usageError(
    "--triage and --override-target are for issues.",
    "Select some with --issues, --label or --milestone.",
  );
}
