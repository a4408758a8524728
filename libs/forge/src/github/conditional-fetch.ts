import { sha256 } from "@laneway/domain";
import type { Fetch } from "@laneway/runtime";
import { LRUCache } from "lru-cache";

interface KeptReply {
  etag: string;
  body: string;
  headers: [string, string][];
}

const MOST_KEPT_CHARS = 32 * 1024 * 1024;

/** For the whole process, since a lane is over long before the replies that it has read are out of date. */
const replies = new LRUCache<string, KeptReply>({
  maxSize: MOST_KEPT_CHARS,
  sizeCalculation: ({ body }) => body.length + 1000,
});

/**
 * Asks for what it has read before only if that has changed. GitHub then answers 304, which its hourly limit does not
 * count, and the caller gets the earlier reply.
 */
export function conditionalFetch(fetch: Fetch): Fetch {
  return async (url, init) => {
    if (init.method !== "GET") return fetch(url, init);
    const headers = new Headers(init.headers);
    // What one credential may see, another may not.
    const key = sha256([url, headers.get("accept"), headers.get("authorization")].join("\n"));
    let kept = replies.get(key);
    if (kept) headers.set("if-none-match", kept.etag);

    const response = await fetch(url, { ...init, headers: Object.fromEntries(headers) });
    const etag = response.headers.get("etag");
    if (response.status === 200 && etag !== null && response.headers.get("content-type")?.includes("json")) {
      kept = { etag, body: await response.text(), headers: [...response.headers] };
      replies.set(key, kept);
    } else if (response.status !== 304 || !kept) return response;

    // A full page may be unchanged although another has come after it.
    const merged = new Headers(kept.headers);
    const link = response.headers.get("link");
    if (link !== null) merged.set("link", link);
    // The paging code reads a reply's address, which one that is made here would lack.
    return Object.defineProperty(new Response(kept.body, { headers: merged }), "url", { value: url });
  };
}
