import type { Plan } from "@laneway/domain";
import { findSuspects, groupByTarget, issuePolicy, issueTask, selectIssues, withoutDelivered } from "@laneway/forge";
import type { LeftOut, Query, Selected } from "@laneway/forge";
import { usageError } from "../failure.ts";
import { counted, indent, someOf } from "../terminal/layout.ts";
import { note } from "../terminal/output.ts";
import { plainLine } from "../terminal/plain-text.ts";
import type { IssueFlags } from "./issue-flags.ts";
import { issueSettings } from "./issue-settings.ts";
import { forgeOf } from "./open-forge.ts";

export interface IssuePlans {
  /** One for each target. */
  plans: { plan: Plan; document: Record<string, unknown> }[];
  leftOut: LeftOut[];
}

/** Only reads the forge. What it has added, guessed or left out goes to standard error. */
export async function planIssues(
  file: string | undefined,
  query: Query,
  flags: IssueFlags,
  purpose: { toPreview: boolean },
): Promise<IssuePlans> {
  const { target, overrideTarget: override, triage } = flags;
  if (override && target === undefined) throw usageError("--override-target needs a target.", "Give --target too.");
  const settings = await issueSettings(file, flags, purpose);
  const forge = await forgeOf(settings.repo);
  const policy = issuePolicy(process.env);
  const base = settings.base ?? (await forge.defaultBranch());
  const selection = await selectIssues(forge, policy, query);
  const byTarget = groupByTarget(selection.selected, policy, { target, override });
  const { groups, leftOut: delivered } = await withoutDelivered(forge, byTarget, { base, named: query.numbers });
  const selected = [...groups.values()].flat();
  const leftOut = [...selection.leftOut, ...delivered];
  const work = selected.filter(({ parts }) => parts.length === 0);
  const suspects = triage
    ? await findSuspects(
        forge,
        work.map(({ issue }) => issue),
        base,
      )
    : new Map<number, string>();

  const plans = [...groups].map(([branch, group]) =>
    settings.planWith({
      title: `Issues for ${branch}`,
      target: branch,
      tasks: group.map((each) => issueTask(each, suspects.get(each.issue.number))),
    }),
  );
  note(plainLine(`Selected ${counted(selected.length, "issue")} of ${settings.repo}.`));
  for (const [branch, group] of groups) note(indent(`${plainLine(branch)}: ${numbersOf(group)}`));
  tell(
    "Pulled in, because a selected issue waits for them",
    selected.filter(({ pulledIn }) => pulledIn),
  );
  tell(
    "Not by a trusted author, so their text sets no order or scope",
    selected.filter(({ trusted }) => !trusted),
  );
  if (work.length > 1 && !plans[0]?.plan.shared.includes("**"))
    tell(
      "Without a Scope line, so each runs alone",
      work.filter(({ scope }) => scope.length === 0),
    );
  tell(
    "Perhaps fixed already, so triaged first",
    work.filter(({ issue }) => suspects.has(issue.number)),
  );
  for (const { issue, held, why } of leftOut) note(plainLine(`${held ? "Held" : "Left out"}: #${issue} ${why}.`));
  return { plans, leftOut };
}

function numbersOf(issues: readonly Selected[]): string {
  return someOf(
    issues.map(({ issue }) => `#${issue.number}`),
    30,
  );
}

function tell(what: string, issues: readonly Selected[]): void {
  if (issues.length > 0) note(`${what}: ${numbersOf(issues)}.`);
}
