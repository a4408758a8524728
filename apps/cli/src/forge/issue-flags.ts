import type { Query } from "@laneway/forge";
import type { PlanFlags } from "../plan-flags.ts";

export interface IssueFlags extends PlanFlags {
  issues?: number[];
  label?: string[];
  milestone?: string;
  triage?: boolean;
  overrideTarget?: boolean;
}

/** Null when the flags select no issue. */
export function queryOf({ issues, label, milestone }: IssueFlags): Query | null {
  const filter = (label ?? milestone) === undefined ? null : { labels: label ?? [], milestone };
  return issues || filter ? { numbers: issues ?? [], filter } : null;
}
