import { Octokit } from "@octokit/core";
import { paginateRest } from "@octokit/plugin-paginate-rest";
import { retry } from "@octokit/plugin-retry";
import { throttling } from "@octokit/plugin-throttling";
import { messageOf, type Fetch } from "@laneway/runtime";
import type { ForgeAddress } from "../address.ts";
import { ForgeError, LONGEST_WAIT_S, RETRIES } from "../forge.ts";
import { requestSignal } from "../request-signal.ts";
import { installationToken } from "./app.ts";
import { conditionalFetch } from "./conditional-fetch.ts";
import { forgeErrorOf } from "./errors.ts";

const Client = Octokit.plugin(paginateRest, retry, throttling);

/** A client, with the parameters that name its repository. */
export interface GitHubApi {
  client: InstanceType<typeof Client>;
  repo: { owner: string; repo: string };
  /** The same, for a list. */
  pages: { owner: string; repo: string; per_page: number };
}

/** What was made may have lost only its reply, so the caller looks before it tries again. */
export const ONCE = { request: { retries: 0 } };

function waitsOut(seconds: number, _request: unknown, _client: unknown, retries: number): boolean {
  return seconds <= LONGEST_WAIT_S && retries < RETRIES;
}

export function connect(address: ForgeAddress, signal: AbortSignal): GitHubApi {
  const { api, owner, repo } = address;
  const fetch = conditionalFetch(address.fetch);
  const boundedFetch: Fetch = (url, init) => {
    // The address of a next page comes from the reply.
    if (new URL(url).origin !== new URL(api).origin) throw new Error("it pointed at another host");
    return fetch(url, { ...init, signal: requestSignal(signal) });
  };
  const client = new Client({
    baseUrl: api,
    userAgent: "laneway",
    request: { fetch: boundedFetch },
    retry: { retries: RETRIES },
    throttle: { onRateLimit: waitsOut, onSecondaryRateLimit: waitsOut },
  });
  client.hook.error("request", (error, { method, url }) => {
    signal.throwIfAborted();
    throw forgeErrorOf(error, `${method} ${url}`);
  });
  client.hook.before("request", async ({ headers }) => {
    headers.authorization = `token ${address.app ? await installationToken(address, address.app) : address.token}`;
  });
  return { client, repo: { owner, repo }, pages: { owner, repo, per_page: 100 } };
}

/** GraphQL reports a refusal in a reply of 200. */
export function graphql<Reply>({ client }: GitHubApi, what: string, query: string, variables = {}): Promise<Reply> {
  return client.graphql<Reply>(query, variables).catch((error: unknown) => {
    throw error instanceof ForgeError ? error : new ForgeError(200, what, messageOf(error));
  });
}
