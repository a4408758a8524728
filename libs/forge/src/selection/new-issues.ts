import type { IssuesBrief, ResultOf, TakenIssue } from "@laneway/domain";
import type { Forge, Issue } from "../forge.ts";
import { MOST_ISSUES, type Found } from "./gather.ts";
import { IssueRefusal } from "./issue-refusal.ts";
import { planIssues, type IssueBatch } from "./plan-issues.ts";
import type { IssuePolicy } from "./policy.ts";
import { selectAmong } from "./select.ts";

type FoundIssues = Omit<ResultOf<"found_issues">, "code">;

/** A lane's result has to fit one message. What does not is taken on a later tick. */
const MOST_TASK_BYTES = 600 * 1024;
const MOST_HELD = 100;

/**
 * What a watch has to do about its issues. Nobody is looking on, so it differs from a command in two ways: it builds
 * nothing that it has not selected, and an issue that cannot be built holds back only those that need it.
 */
export async function findNewIssues(
  forge: Forge,
  policy: IssuePolicy,
  brief: IssuesBrief,
  base: string | undefined,
): Promise<FoundIssues> {
  const listed = await forge.openIssues({ labels: brief.labels, milestone: brief.milestone ?? undefined });
  const isListed = new Set(listed.map(({ number }) => number));
  const taken = new Map(brief.taken.map((each) => [each.issue, each]));
  const dropped = await droppedIssues(forge, brief, isListed);
  const untaken = listed.filter(({ number }) => !taken.has(number)).toSorted((a, b) => a.number - b.number);
  // Half, since those that they wait for count too.
  const fresh = untaken.slice(0, MOST_ISSUES / 2);
  if (fresh.length === 0) return { batches: [], dropped, held: [] };

  const faults = new Map<number, string>();
  const builtButOpen = new Map<number, TakenIssue | undefined>();
  const screen = (issue: number): Found | undefined => {
    const standing = taken.get(issue)?.standing;
    if (standing === "done") {
      builtButOpen.set(issue, taken.get(issue));
      return { kind: "closed" };
    }
    if (standing) return { kind: "barred", why: standing === "open" ? "is being built" : "was skipped or cancelled" };
    const why = isListed.has(issue) ? faults.get(issue) : "the watch does not select";
    return why === undefined ? undefined : { kind: "barred", why };
  };

  // Each turn bars at least one more issue.
  for (;;) {
    try {
      const selection = await selectAmong(forge, policy, fresh, { named: [], screen });
      const { batches, leftOut } = await planIssues(forge, policy, selection, { base });
      for (const batch of batches) requireSameTarget(batch, builtButOpen);
      return { batches: withinOneMessage(batches), dropped, held: leftOut.slice(0, MOST_HELD) };
    } catch (error) {
      if (!(error instanceof IssueRefusal) || error.issues.every((issue) => faults.has(issue))) throw error;
      for (const issue of error.issues)
        faults.set(issue, `cannot be built: ${error.message.slice(0, 1000).replace(/\.$/, "")}`);
    }
  }
}

/** A list that is read page by page can miss an issue, so each is read by itself before its task is stopped. */
async function droppedIssues(forge: Forge, brief: IssuesBrief, isListed: ReadonlySet<number>): Promise<number[]> {
  const dropped: number[] = [];
  for (const { issue: number, isOwn, standing } of brief.taken) {
    if (!isOwn || standing === "done" || isListed.has(number)) continue;
    const issue = await forge.issue(number);
    if (issue === null || !isSelected(issue, brief)) dropped.push(number);
  }
  return dropped;
}

function isSelected(issue: Issue, { labels, milestone }: IssuesBrief): boolean {
  const has = (names: readonly (string | null)[], wanted: string): boolean =>
    names.some((name) => name?.toLowerCase() === wanted.toLowerCase());
  const hasLabels = labels.every((label) => has(issue.labels, label));
  return issue.open && hasLabels && (milestone === null || has([issue.milestone], milestone));
}

/** An issue that has been built counts as done only on the target that holds its work. Closing it says that base does. */
function requireSameTarget(
  { target, issues }: IssueBatch,
  builtButOpen: ReadonlyMap<number, TakenIssue | undefined>,
): void {
  for (const { issue, met } of issues) {
    const elsewhere = met.flatMap((number) => builtButOpen.get(number) ?? []).find((other) => other.target !== target);
    if (!elsewhere) continue;
    throw new IssueRefusal([issue.number], "conflict", {
      code: "dependency.across_targets",
      message: `It is for ${target}, and needs #${elsewhere.issue}, which has been built on ${elsewhere.target}.`,
      action: "Merge that branch, so that the issue is closed.",
    });
  }
}

/** The first tasks that fit, each with all that it depends on. */
function withinOneMessage(batches: readonly IssueBatch[]): FoundIssues["batches"] {
  let room = MOST_TASK_BYTES;
  return batches.flatMap(({ title, target, tasks }) => {
    const kept = new Set<string>();
    for (let before = -1; kept.size > before;) {
      before = kept.size;
      for (const task of tasks) {
        const bytes = Buffer.byteLength(JSON.stringify(task));
        if (kept.has(task.id) || bytes > room || !(task.depends_on ?? []).every((id) => kept.has(id))) continue;
        kept.add(task.id);
        room -= bytes;
      }
    }
    return kept.size === 0 ? [] : { title, target, tasks: tasks.filter(({ id }) => kept.has(id)) };
  });
}
