import { Refusal } from "@laneway/domain";
import { IssueRefusal } from "./issue-refusal.ts";
import type { IssuePolicy } from "./policy.ts";
import type { Selected } from "./select.ts";

export interface TargetChoice {
  /** The target that every issue is expected to have. */
  target?: string | undefined;
  /** Use it whatever the milestones say. */
  override?: boolean | undefined;
}

/** Letters of any script stay, so that milestones which are not in English do not all become one branch. */
function slugOf(title: string): string {
  const words = title
    .normalize("NFC")
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return words ? words.join("-").slice(0, 60) : Buffer.from(title).toString("hex").slice(0, 60);
}

/** A sub-issue without a milestone has its parent's. */
export function targetOf({ issue, partOf }: Selected, policy: IssuePolicy): string {
  const milestone = [issue, ...partOf].find((each) => each.milestone !== null)?.milestone;
  return milestone ? policy.milestoneTarget.replaceAll("{slug}", slugOf(milestone)) : policy.defaultTarget;
}

/** One run's issues for each target. */
export function groupByTarget(
  selected: readonly Selected[],
  policy: IssuePolicy,
  { target: expected, override }: TargetChoice,
): Map<string, Selected[]> {
  const targets = new Map(
    selected.map((each) => [each.issue.number, (override && expected) || targetOf(each, policy)]),
  );
  const named = (number: number): string => `#${number} (${targets.get(number)})`;

  const strays = [...targets].filter(([, target]) => expected !== undefined && target !== expected);
  if (strays.length > 0) {
    throw new Refusal("conflict", {
      code: "target.mismatch",
      message: `Their milestones give these another target than ${expected}: ${strays.map(([n]) => named(n)).join(", ")}.`,
      action: "Change their milestones, leave --target out, or add --override-target.",
    });
  }
  const crossings = selected.flatMap(({ issue: { number }, dependsOn, parts }) =>
    [...dependsOn, ...parts]
      .filter((other) => targets.get(other) !== targets.get(number))
      .map((other) => ({ number, other })),
  );
  if (crossings.length > 0) {
    const waits = crossings.map(({ number, other }) => `${named(number)} waits for ${named(other)}`);
    throw new IssueRefusal(
      crossings.map(({ number }) => number),
      "conflict",
      {
        code: "dependency.across_targets",
        message: `A task's base must hold what it depends on, but ${waits.join("; ")}.`,
        action: "Run and merge the dependency first, give both one milestone, or use --target with --override-target.",
      },
    );
  }

  const groups = new Map<string, Selected[]>();
  for (const each of selected) {
    const target = targets.get(each.issue.number) ?? policy.defaultTarget;
    groups.set(target, [...(groups.get(target) ?? []), each]);
  }
  return groups;
}
