import type { ForgeRight } from "@laneway/domain";
import { when } from "../forge.ts";
import { ONCE, type GitHubApi } from "./octokit.ts";
import { readStatuses } from "./statuses.ts";

const NO_COMMIT = "0".repeat(40);

interface Probe {
  permission: string;
  send(api: GitHubApi, branch: string): Promise<unknown>;
}

const CONTENTS: Probe = {
  permission: "Contents: write",
  send: ({ client, repo }, branch) =>
    client.request("POST /repos/{owner}/{repo}/git/refs", {
      ...repo,
      ...ONCE,
      ref: `refs/heads/${branch}`,
      sha: NO_COMMIT,
    }),
};

/**
 * GitHub does not say what a fine-grained token may do. But it checks the right to a request before its content, so
 * each write here is one that can never be carried out: 422 then means that a sound one would have been.
 */
const PROBES: Record<ForgeRight, Probe> = {
  issues: {
    permission: "Issues: write",
    send: ({ client, repo }) => client.request("POST /repos/{owner}/{repo}/issues", { ...repo, ...ONCE, title: "" }),
  },
  pull_requests: {
    permission: "Pull requests: write",
    send: ({ client, repo }, branch) =>
      client.request("POST /repos/{owner}/{repo}/pulls", { ...repo, ...ONCE, head: branch, base: branch, title: "" }),
  },
  drafts: CONTENTS,
  merges: CONTENTS,
  ci: {
    permission: "Commit statuses: read, and Actions: read or Checks: read",
    send: async (api, branch) => {
      const { data } = await api.client.request("GET /repos/{owner}/{repo}/branches/{branch}", { ...api.repo, branch });
      return readStatuses(api, data.commit.sha);
    },
  },
};

/** `branch` is one that exists. A repository that has its issues turned off answers 410, which is no fault of the token. */
export function missingPermission(api: GitHubApi, right: ForgeRight, branch: string): Promise<string | null> {
  const probe = PROBES[right];
  return probe
    .send(api, branch)
    .then(() => null, when([409, 410, 422], null))
    .catch(when([403, 404], probe.permission));
}
