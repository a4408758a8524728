import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@laneway/runtime";
import { z } from "zod";
import type { ForgeAddress } from "../address.ts";
import { ForgeError, LONGEST_WAIT_S, RETRIES } from "../forge.ts";
import { logTail } from "../log-tail.ts";
import { requestSignal } from "../request-signal.ts";

type Query = Record<string, string | number | undefined>;

const PAGE_SIZE = 50;
const MOST_ITEMS = 50_000;

/** Gitea's REST API, with paging, back-off and replies that are checked. */
export class GiteaApi {
  constructor(
    private readonly address: ForgeAddress,
    private readonly signal: AbortSignal,
  ) {}

  get<Reply>(schema: z.ZodType<Reply>, path: string, query: Query = {}): Promise<Reply> {
    const given = Object.entries(query).flatMap(([key, value]): [string, string][] =>
      value === undefined ? [] : [[key, String(value)]],
    );
    return this.send(schema, "GET", given.length > 0 ? `${path}?${new URLSearchParams(given).toString()}` : path);
  }

  /** A server may cap the page at any size, and some lists ignore paging. So this reads until a page adds nothing. */
  async list<Item extends { id: number }>(
    item: z.ZodType<Item>,
    path: string,
    query: Query = {},
    enough = Infinity,
  ): Promise<Item[]> {
    const items = new Map<number, Item>();
    for (let page = 1; items.size <= MOST_ITEMS; page += 1) {
      const before = items.size;
      const found = await this.get(z.array(item).nullable(), path, { ...query, limit: PAGE_SIZE, page });
      for (const each of found ?? []) items.set(each.id, each);
      if (items.size === before || items.size >= enough) return [...items.values()];
    }
    throw new ForgeError(200, `GET ${path}`, `the list is longer than ${MOST_ITEMS}`);
  }

  async send<Reply>(schema: z.ZodType<Reply>, method: string, path: string, body?: object): Promise<Reply> {
    for (let retries = 0; ; retries += 1) {
      const { status, text, retryAfter } = await this.#exchange(method, path, body);
      if (status >= 200 && status < 300) {
        const reply = schema.safeParse(jsonIn(text));
        if (reply.success) return reply.data;
        throw new ForgeError(status, `${method} ${path}`, "the reply is not one of Gitea's");
      }
      const said = z.object({ message: z.string() }).safeParse(jsonIn(text)).data?.message ?? text;
      const error = new ForgeError(status, `${method} ${path}`, said);
      // What a POST made may have lost only its reply, so the caller looks before it tries again.
      const mayRepeat = method === "POST" ? status === 429 : error.isPassing;
      const seconds = retryAfter || 2 ** retries;
      if (!mayRepeat || retries === RETRIES || seconds > LONGEST_WAIT_S) throw error;
      await sleep(seconds * 1000, undefined, { signal: this.signal });
    }
  }

  /** The end of the log at this address of the forge's, or null if that is not given out. */
  async log(url: string): Promise<string | null> {
    const headers = { authorization: `token ${this.address.token}` };
    try {
      const response = await this.address.fetch(url, {
        headers,
        redirect: "manual",
        signal: requestSignal(this.signal),
      });
      if (response.ok) return await logTail(response.body);
      await response.body?.cancel();
      return null;
    } catch (error) {
      this.signal.throwIfAborted();
      throw new ForgeError(0, "a request for a job's log", messageOf((error as Error).cause ?? error));
    }
  }

  async #exchange(
    method: string,
    path: string,
    body?: object,
  ): Promise<{ status: number; text: string; retryAfter?: number }> {
    try {
      const response = await this.address.fetch(this.address.api + path, {
        method,
        headers: { authorization: `token ${this.address.token}`, "content-type": "application/json" },
        body: body && JSON.stringify(body),
        signal: requestSignal(this.signal),
      });
      const retryAfter = Number(response.headers.get("retry-after"));
      return { status: response.status, text: await response.text(), retryAfter };
    } catch (error) {
      this.signal.throwIfAborted();
      return { status: 0, text: messageOf((error as Error).cause ?? error) };
    }
  }
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
