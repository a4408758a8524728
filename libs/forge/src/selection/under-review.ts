import { TASK_BRANCHES } from "@laneway/domain";
import { when, type Forge } from "../forge.ts";
import { issuesClosedBy } from "../publishing/pull-request-body.ts";
import type { Undelivered } from "./delivered.ts";
import type { LeftOut, Selected } from "./select.ts";

/**
 * An issue whose task has an open pull request of its own is left out unless it is named. No target holds its change
 * yet, so it is not met as a dependency, and whatever needs it is held until the merge.
 */
export async function withoutUnderReview(
  forge: Pick<Forge, "openPullRequestsFrom">,
  byTarget: ReadonlyMap<string, readonly Selected[]>,
  named: readonly number[],
): Promise<Undelivered> {
  // Pull requests may be turned off, or hidden from a token that is only for issues.
  const pulls = byTarget.size === 0 ? [] : await forge.openPullRequestsFrom(TASK_BRANCHES).catch(when([403, 404], []));
  const pullOf = new Map(pulls.flatMap(({ number, body }) => issuesClosedBy(body).map((issue) => [issue, number])));
  for (const issue of named) pullOf.delete(issue);

  const groups = new Map<string, Selected[]>();
  const leftOut: LeftOut[] = [];
  for (const [target, group] of byTarget) {
    const waiting = waitingAmong(group, pullOf);
    leftOut.push(...waiting.values());
    const left = group.filter(({ issue }) => !waiting.has(issue.number));
    if (left.length > 0) groups.set(target, left);
  }
  return { groups, leftOut };
}

function waitingAmong(group: readonly Selected[], pullOf: ReadonlyMap<number, number>): Map<number, LeftOut> {
  const waiting = new Map<number, LeftOut>();
  for (const issue of group.map((each) => each.issue.number)) {
    const pull = pullOf.get(issue);
    if (pull !== undefined)
      waiting.set(issue, { issue, held: false, why: `has been built, and waits for the merge of #${pull}` });
  }
  // The loop adds to the map, so that it reaches those that wait for a held issue.
  for (const [needed, { held }] of waiting) {
    const cause = held ? "which is held" : `whose pull request #${pullOf.get(needed)} is open`;
    for (const { issue, dependsOn, parts } of group) {
      if (waiting.has(issue.number) || ![...dependsOn, ...parts].includes(needed)) continue;
      waiting.set(issue.number, { issue: issue.number, held: true, why: `waits for #${needed}, ${cause}` });
    }
  }
  return waiting;
}
