import type { Report } from "@laneway/api";
import { askedFor, findSuspects, issuePolicy, isTrusted, triageTask, type IssueTask } from "@laneway/forge";
import { requireAgents } from "../doctor/check-agents.ts";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { drive } from "../follow/follow-run.ts";
import { queryOf, type IssueFlags } from "../forge/issue-flags.ts";
import { issueSettings } from "../forge/issue-settings.ts";
import { forgeOf } from "../forge/open-forge.ts";
import { isRemote, withSession } from "../session.ts";
import { clip, counted, table } from "../terminal/layout.ts";
import { note, printResult, type OutputOptions } from "../terminal/output.ts";
import { nextSteps } from "../views/next-steps.ts";

type TriageOptions = IssueFlags & OutputOptions & { dryRun?: boolean };

const EVERY_ISSUE = { numbers: [], filter: { labels: [] } };

export default async function triage(file: string | undefined, options: TriageOptions): Promise<ExitStatus> {
  const settings = await issueSettings(file, options, { toPreview: options.dryRun ?? false });
  const tasks = await suspectedIssues(settings.repo, settings.base, options);
  if (options.dryRun || tasks.length === 0) return printFindings(options, tasks, null);

  const { plan, document } = settings.planWith({ title: "Triage", tasks, sync: undefined, pull_request: undefined });
  if (!isRemote()) requireAgents(plan);
  const run = await withSession((session) => drive(session, (client) => client.submit(document)));
  return printFindings(options, tasks, run);
}

async function suspectedIssues(repo: string, base: string | undefined, flags: IssueFlags): Promise<IssueTask[]> {
  const forge = await forgeOf(repo);
  const policy = issuePolicy(process.env);
  const branch = base ?? (await forge.defaultBranch());
  const open = (await askedFor(forge, queryOf(flags) ?? EVERY_ISSUE)).filter((issue) => issue.open);
  const suspects = await findSuspects(forge, open, branch);
  note(`Looked at ${counted(open.length, "open issue")}.`);

  const tasks: IssueTask[] = [];
  for (const issue of open) {
    const grounds = suspects.get(issue.number);
    if (grounds === undefined) continue;
    const trusted = await isTrusted(forge, policy, issue);
    if (trusted || flags.issues?.includes(issue.number)) tasks.push(triageTask(issue, trusted, grounds));
    else note(`Left out: #${issue.number} may be fixed, but its author is not trusted; name it with --issues.`);
  }
  return tasks;
}

function printFindings(options: OutputOptions, tasks: readonly IssueTask[], run: Report | null): ExitStatus {
  const issues = tasks.map(({ id, issue, suspect = "" }) => {
    const judged = run?.tasks.find((task) => task.id === id);
    return { issue, grounds: suspect, verdict: judged?.triage?.verdict ?? null, summary: judged?.summary ?? null };
  });
  const rows = issues.map(({ issue, grounds, verdict, summary }) => [
    `#${issue}`,
    verdict ?? "not judged",
    clip(summary ?? grounds, 200),
  ]);
  const lines = [...table(rows), ...(run ? nextSteps(run) : [])];
  printResult(options, { issues, run }, () => lines.join("\n") || "None of them looks fixed.");
  return run === null || run.state === "done" ? EXIT.done : EXIT.unfinished;
}
