import type { Report } from "@laneway/api";
import { isLocalRepo, pullRequestAccount, Refusal } from "@laneway/domain";
import { publishPullRequest } from "@laneway/forge";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { forgeOf, repositoryOnForge } from "../forge/open-forge.ts";
import { git } from "../repository.ts";
import { withSession } from "../session.ts";
import { note, printResult, type OutputOptions } from "../terminal/output.ts";
import { plainLine } from "../terminal/plain-text.ts";

export default async function pr(id: string, options: OutputOptions & { draft?: boolean }): Promise<ExitStatus> {
  const report = await withSession(({ client }) => client.report(id));
  const { base, state, tasks } = report;
  const stage = state === "done" ? "complete" : state === "cancelled" ? "cancelled" : "unfinished";
  const account = pullRequestAccount(tasks, stage);
  if (base === null || !account.hasLanded) throw nothingLanded(id);
  if (base === report.target) throw landedOnBase(id, base);

  const forge = await forgeOf(await repositoryOnForge("./-", report.repo));
  if (isLocalRepo(report.repo)) await pushTarget(report, await forge.defaultBranch());
  const pull = await publishPullRequest(forge, { ...report, base }, account, { draft: options.draft ?? false });
  if (pull === null) throw nothingLanded(id);
  const { number, url, draft } = pull;
  printResult(options, { number, url, draft }, () => plainLine(`${url}${draft ? " (draft)" : ""}`));
  return EXIT.done;
}

function nothingLanded(id: string): Refusal {
  const message = `Run ${id} has landed nothing, so there is nothing to merge.`;
  return new Refusal("conflict", { code: "run.wrong_state", message, action: `See why with: laneway status ${id}` });
}

function landedOnBase(id: string, base: string): Refusal {
  const message = `The work of run ${id} is on ${base} already, which is its base.`;
  const action = `See its tasks' own pull requests with: laneway status ${id}`;
  return new Refusal("conflict", { code: "run.wrong_state", message, action });
}

/** The run has landed in a checkout, where the forge cannot see it. The push is never forced. */
async function pushTarget({ repo, target }: Report, defaultBranch: string): Promise<void> {
  if (target.toLowerCase() === defaultBranch.toLowerCase()) {
    const message = `${target} is the default branch on the forge, which Laneway never writes.`;
    const action = "Push it under another name, and open the pull request yourself.";
    throw new Refusal("conflict", { code: "target.default_branch", message, action });
  }
  note(plainLine(`Pushing ${target} to origin.`));
  await git(repo, "push", "--quiet", "origin", `refs/heads/${target}:refs/heads/${target}`).catch((error: Error) => {
    const message = `${target} could not be pushed to origin: ${error.message}`;
    throw new Refusal("unavailable", { code: "git.failed", message, action: "Push it yourself, and try again." });
  });
}
