import { when, type Forge } from "../forge.ts";
import { issuesClosedBy } from "../publishing/pull-request-body.ts";
import type { LeftOut, Selected } from "./select.ts";

export interface Undelivered {
  groups: Map<string, Selected[]>;
  leftOut: LeftOut[];
}

/**
 * An issue stays open until its pull request is merged, so a label keeps selecting it after it has landed. Such an issue
 * is left out unless it is named, and is met as a dependency: its own target holds its change.
 */
export async function withoutDelivered(
  forge: Pick<Forge, "findPullRequest">,
  byTarget: ReadonlyMap<string, readonly Selected[]>,
  { base, named }: { base: string; named: readonly number[] },
): Promise<Undelivered> {
  const groups = new Map<string, Selected[]>();
  const leftOut: LeftOut[] = [];
  for (const [target, group] of byTarget) {
    // Pull requests may be turned off, or hidden from a token that is only for issues.
    const pull = await forge.findPullRequest(target, base).catch(when([403, 404], null));
    const closed = issuesClosedBy(pull?.body ?? "").filter((issue) => !named.includes(issue));
    const delivered = deliveredAmong(group, closed);
    for (const issue of delivered)
      leftOut.push({ issue, held: false, why: `has landed, and waits for the merge of #${pull?.number}` });

    const isLeft = (issue: number): boolean => !delivered.has(issue);
    const left = group
      .filter(({ issue }) => isLeft(issue.number))
      .map((each) => ({ ...each, dependsOn: each.dependsOn.filter(isLeft), parts: each.parts.filter(isLeft) }));
    if (left.length > 0) groups.set(target, left);
  }
  return { groups, leftOut };
}

/** A parent is judged by its parts alone, since it may have gained one since it was delivered. */
function deliveredAmong(group: readonly Selected[], closed: readonly number[]): Set<number> {
  const partsOf = new Map(group.map(({ issue, parts }) => [issue.number, parts]));
  const isDelivered = (issue: number): boolean => {
    const parts = partsOf.get(issue) ?? [];
    return parts.length > 0 ? parts.every(isDelivered) : closed.includes(issue);
  };
  return new Set([...partsOf.keys()].filter(isDelivered));
}
