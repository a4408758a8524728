import type { Dispatcher } from "undici";
import type { Environment } from "./settings.ts";

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

/** One for each environment, so that its connections are used again. */
const dispatchers = new WeakMap<Environment, Dispatcher>();

/** A `fetch` that obeys `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`, which the one that Node 20 has does not. */
export function proxiedFetch(env: Environment): Fetch {
  return async (url, init) => {
    // Most commands make no such request, and should not pay for loading it.
    const { EnvHttpProxyAgent, fetch } = await import("undici");
    const dispatcher =
      dispatchers.get(env) ??
      new EnvHttpProxyAgent({
        httpProxy: env.http_proxy ?? env.HTTP_PROXY ?? "",
        httpsProxy: env.https_proxy ?? env.HTTPS_PROXY ?? "",
        noProxy: env.no_proxy ?? env.NO_PROXY ?? "",
        // Many proxies allow a tunnel only to port 443.
        proxyTunnel: false,
      });
    dispatchers.set(env, dispatcher);
    // Node's types for these are those of the older copy of the package that it has built in.
    return fetch(url, { ...(init as object), dispatcher }) as Promise<unknown> as Promise<Response>;
  };
}
