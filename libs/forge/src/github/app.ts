import { sha256 } from "@laneway/domain";
import type { Fetch } from "@laneway/runtime";
import { createAppAuth } from "@octokit/auth-app";
import { Octokit } from "@octokit/core";
import type { ForgeAddress, GitHubApp } from "../address.ts";
import { requestSignal } from "../request-signal.ts";
import { forgeErrorOf } from "./errors.ts";

type TokenSource = () => Promise<string>;

/** For the whole process, so that all of its lanes share a token for the hour that it lasts. */
const sources = new Map<string, Promise<TokenSource>>();

/** A token of the app's installation that reaches only this repository. It is made anew shortly before it expires. */
export async function installationToken(address: ForgeAddress, app: GitHubApp): Promise<string> {
  const { api, owner, repo } = address;
  const key = sha256([api, owner, repo, app.id, app.privateKey].join("\n"));
  const source = sources.get(key) ?? findInstallation(address, app);
  sources.set(key, source);
  try {
    const newestToken = await source;
    return await newestToken();
  } catch (error) {
    // The app may be installed anew, and then has another installation.
    sources.delete(key);
    throw forgeErrorOf(error, `the sign-in of app ${app.id}, which must be installed on ${owner}/${repo}`);
  }
}

async function findInstallation(address: ForgeAddress, { id, privateKey }: GitHubApp): Promise<TokenSource> {
  const { api, owner, repo } = address;
  // Other lanes may be waiting for the same token, so no lane's own signal ends this.
  const fetch: Fetch = (url, init) =>
    address.fetch(url, { ...init, signal: requestSignal(new AbortController().signal) });
  const { request } = new Octokit({ baseUrl: api, userAgent: "laneway", request: { fetch } });
  const auth = createAppAuth({ appId: id, privateKey, request });

  const headers = { authorization: `bearer ${(await auth({ type: "app" })).token}` };
  const { data } = await request("GET /repos/{owner}/{repo}/installation", { owner, repo, headers });
  return async () => (await auth({ type: "installation", installationId: data.id, repositoryNames: [repo] })).token;
}
