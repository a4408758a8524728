import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { Bus } from "@laneway/bus";
import { Bell } from "@laneway/runtime";
import type { FeedPage } from "@laneway/store";
import { Injectable } from "@nestjs/common";
import type { FastifyReply } from "fastify";

export type Feed<Data> = (after: number) => Promise<FeedPage<Data>>;

/** NATS only brings the next read forward. This is what a lost message costs. */
const LOOK_AGAIN_MS = 2000;

/** Copies a feed from Postgres to a client, one page at a time, so a slow reader holds one page of memory. */
@Injectable()
export class FeedStreamer {
  constructor(private readonly bus: Bus) {}

  /** Server-sent events from `after` on, until the feed ends or the client leaves. */
  async follow(reply: FastifyReply, feed: Feed<unknown>, subject: string, after: number): Promise<void> {
    const left = leaving(reply.raw);
    const bell = new Bell();
    const unsubscribe = this.bus.subscribe(subject, () => bell.ring());
    left.addEventListener("abort", () => bell.ring());
    try {
      let page = await feed(after);
      begin(reply, "text/event-stream");
      for (let last = after; !left.aborted; page = await feed(last)) {
        const text = page.entries.map(({ id, data }) => `id: ${id}\ndata: ${JSON.stringify(data)}\n\n`).join("");
        // An empty comment keeps proxies from closing a quiet stream.
        await write(reply.raw, text || ":\n\n", left);
        if (page.ended) break;
        if (page.entries.length === 0) await bell.wait(LOOK_AGAIN_MS);
        last = page.entries.at(-1)?.id ?? last;
      }
      reply.raw.end();
    } finally {
      unsubscribe();
    }
  }

  /** What the feed holds now, as plain text. */
  async copy(reply: FastifyReply, feed: Feed<string>): Promise<void> {
    const left = leaving(reply.raw);
    let { entries } = await feed(0);
    begin(reply, "text/plain; charset=utf-8");
    for (let last = entries.at(-1); last && !left.aborted; last = entries.at(-1)) {
      await write(reply.raw, entries.map(({ data }) => data).join(""), left);
      ({ entries } = await feed(last.id));
    }
    reply.raw.end();
  }
}

function leaving(response: ServerResponse): AbortSignal {
  const left = new AbortController();
  if (response.destroyed) left.abort();
  response.once("close", () => left.abort());
  return left.signal;
}

function begin(reply: FastifyReply, type: string): void {
  reply.hijack().raw.writeHead(200, {
    "content-type": type,
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    "x-accel-buffering": "no",
  });
}

async function write(response: ServerResponse, text: string, left: AbortSignal): Promise<void> {
  if (!response.write(text)) await once(response, "drain", { signal: left }).catch(() => undefined);
}
