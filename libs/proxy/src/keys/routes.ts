import type { IncomingHttpHeaders } from "node:http";

/** One provider, and the keys that the proxy holds for it. */
export interface ProviderRoute {
  baseUrl: string;
  keysByPlaceholder: ReadonlyMap<string, string>;
  /** Headers that carry a key, besides the usual ones. */
  keyHeaders: readonly string[];
}

const USUAL_KEY_HEADERS = ["authorization", "x-api-key", "x-goog-api-key", "api-key"];
const SCHEME_AND_KEY = /^((?:Bearer|Basic) +)?(.*)$/i;

/** Where a provider is served: its own host and path, so that a log, and a CLI that looks, can tell which it is. */
export function prefixOf(baseUrl: URL): string {
  return `/${baseUrl.host}${baseUrl.pathname}`.replace(/\/+$/, "");
}

/**
 * The headers with each placeholder replaced by its key, or null if they hold none. Only a header that is nothing but a
 * key counts, since a provider may quote any other in an error. One with some other key is dropped, so that a lane
 * cannot send its files to a stranger's account.
 */
export function withRealKeys(headers: IncomingHttpHeaders, route: ProviderRoute): IncomingHttpHeaders | null {
  const swapped = { ...headers };
  let hasKey = false;
  for (const name of [...USUAL_KEY_HEADERS, ...route.keyHeaders]) {
    const [, scheme = "", placeholder = ""] = SCHEME_AND_KEY.exec(String(headers[name] ?? "")) ?? [];
    const key = route.keysByPlaceholder.get(placeholder);
    if (key === undefined) delete swapped[name];
    else swapped[name] = scheme + key.trim();
    hasKey ||= key !== undefined;
  }
  return hasKey ? swapped : null;
}

/** For an error that quotes the key with which it was asked. */
export function withoutRealKeys(text: string, { keysByPlaceholder }: ProviderRoute): string {
  let rest = text;
  for (const [placeholder, key] of keysByPlaceholder) {
    // A key that is only a word would be found in the error's own words.
    if (!/^[a-z]{0,11}$/i.test(key.trim())) rest = rest.replaceAll(key.trim(), placeholder);
  }
  return rest;
}
