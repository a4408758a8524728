import { isCommitId, repoIdentity, repoSchema } from "@laneway/domain";
import type { ForgeHint } from "@laneway/store";
import { z } from "zod";

const numbered = z.object({ number: z.int(), pull_request: z.unknown().optional() }).nullish();
const ciReport = z.object({ head_sha: z.string().nullish() }).nullish();

/** The fields that GitHub's and Gitea's events have in common. Their names for the events differ, and are not needed. */
const eventSchema = z.object({
  repository: z.object({ clone_url: z.string(), ssh_url: z.string().nullish() }),
  issue: numbered,
  pull_request: numbered,
  sha: z.string().nullish(),
  after: z.string().nullish(),
  check_run: ciReport,
  check_suite: ciReport,
  workflow_run: ciReport,
  workflow_job: ciReport,
});

/** Null for an event that concerns no repository. */
export function hintIn(payload: unknown): ForgeHint | null {
  const event = eventSchema.safeParse(payload).data;
  if (!event) return null;
  const { repository, issue, pull_request, sha, after } = event;
  const addresses = [repository.clone_url, repository.ssh_url].flatMap((url) => repoSchema.safeParse(url).data ?? []);
  // A comment on a pull request comes as one on an issue.
  const pull = pull_request ?? (issue?.pull_request ? issue : null);
  const commit =
    sha ?? after ?? (event.check_run ?? event.check_suite ?? event.workflow_run ?? event.workflow_job)?.head_sha;
  return {
    repos: addresses.map(repoIdentity),
    isAboutIssues: Boolean(issue) && !pull,
    pull: pull?.number ?? null,
    commit: commit && isCommitId(commit) ? commit : null,
  };
}
