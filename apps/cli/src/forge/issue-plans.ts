import type { Plan } from "@laneway/domain";
import { issuePolicy, planIssues, selectIssues } from "@laneway/forge";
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
export async function plansOfIssues(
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
  const selection = await selectIssues(forge, policy, query);
  const options = { base: settings.base, target, override, named: query.numbers, triage };
  const { batches, leftOut } = await planIssues(forge, policy, selection, options);
  const plans = batches.map(({ issues: _issues, ...fields }) => settings.planWith(fields));

  const selected = batches.flatMap(({ issues }) => issues);
  const work = selected.filter(({ parts }) => parts.length === 0);
  const suspects = new Set(
    batches.flatMap(({ tasks }) => tasks.flatMap(({ issue, suspect }) => (suspect ? issue : []))),
  );
  note(plainLine(`Selected ${counted(selected.length, "issue")} of ${settings.repo}.`));
  for (const batch of batches) note(indent(`${plainLine(batch.target)}: ${numbersOf(batch.issues)}`));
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
