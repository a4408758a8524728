import type { Forge } from "../forge.ts";
import { withoutDelivered } from "./delivered.ts";
import { issueTask, type IssueTask } from "./issue-tasks.ts";
import type { IssuePolicy } from "./policy.ts";
import type { LeftOut, Selected, Selection } from "./select.ts";
import { findSuspects } from "./suspects.ts";
import { groupByTarget, type TargetChoice } from "./targets.ts";
import { withoutUnderReview } from "./under-review.ts";

/** The issues of one target. With some settings, `title`, `target` and `tasks` make a plan. */
export interface IssueBatch {
  title: string;
  target: string;
  tasks: IssueTask[];
  /** In the order of `tasks`. */
  issues: Selected[];
}

export interface PlanningOptions extends TargetChoice {
  /** Default: the repository's default branch. */
  base: string | undefined;
  /** These run even if they wait in a pull request. */
  named?: readonly number[];
  /** Those that may be fixed already are judged before they are built. */
  triage?: boolean | undefined;
}

/** Turns a selection into tasks, for a command and for a watch. It only reads the forge. */
export async function planIssues(
  forge: Forge,
  policy: IssuePolicy,
  selection: Selection,
  options: PlanningOptions,
): Promise<{ batches: IssueBatch[]; leftOut: LeftOut[] }> {
  const base = options.base ?? (await forge.defaultBranch());
  const byTarget = groupByTarget(selection.selected, policy, options);
  const named = options.named ?? [];
  const { groups: undelivered, leftOut: delivered } = await withoutDelivered(forge, byTarget, { base, named });
  const { groups, leftOut: underReview } = await withoutUnderReview(forge, undelivered, named);

  const work = [...groups.values()].flat().flatMap(({ issue, parts }) => (parts.length === 0 ? issue : []));
  const suspects = options.triage ? await findSuspects(forge, work, base) : new Map<number, string>();
  const batches = [...groups].map(([target, issues]) => ({
    title: `Issues for ${target}`,
    target,
    tasks: issues.map((each) => issueTask(each, suspects.get(each.issue.number))),
    issues,
  }));
  return { batches, leftOut: [...selection.leftOut, ...delivered, ...underReview] };
}
