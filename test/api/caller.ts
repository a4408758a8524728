import { PATH_PARAMETER, ROUTES, type RouteName } from "@laneway/api";
import { ADMIN_TOKEN, type Stack } from "../kit/index.ts";

export interface Request {
  query?: Record<string, string | number>;
  headers?: Record<string, string>;
  /** Text and bytes go as they are, and anything else as JSON. */
  body?: unknown;
  signal?: AbortSignal;
  [parameter: string]: unknown;
}

/** Plain HTTP with one token, for tests of what a client would hide. */
export class Caller {
  constructor(
    readonly url: string,
    readonly token: string | null = ADMIN_TOKEN,
  ) {}

  static at(stack: Stack) {
    return new Caller(stack.gatewayUrl);
  }

  fetch(name: RouteName, { query = {}, headers, body, signal, ...parameters }: Request = {}) {
    const { method, path } = ROUTES[name];
    const url = new URL(
      path.replace(PATH_PARAMETER, (_, key) => String(parameters[key])),
      this.url,
    );
    for (const [key, value] of Object.entries(query)) url.searchParams.set(key, String(value));
    const isRaw = body === undefined || typeof body === "string" || body instanceof Uint8Array;
    return fetch(url, {
      method,
      headers: { ...(this.token !== null && { authorization: `Bearer ${this.token}` }), ...headers },
      ...(body !== undefined && { body: isRaw ? (body as string) : JSON.stringify(body) }),
      signal,
    });
  }

  async call(name: RouteName, request?: Request) {
    const response = await this.fetch(name, request);
    const type = response.headers.get("content-type")?.split(";")[0] ?? "";
    const text = await response.text();
    const body = type.endsWith("json") ? JSON.parse(text) : text;
    return { status: response.status, type, headers: response.headers, body };
  }

  /** The body of a reply that must succeed. */
  async ok(name: RouteName, request?: Request) {
    const { status, body } = await this.call(name, request);
    if (status >= 300) throw new Error(`${name} answered ${status}: ${body.detail}`);
    return body;
  }

  /** The status and, for a refusal, its code. */
  async outcome(name: RouteName, request?: Request) {
    const { status, body } = await this.call(name, request);
    return status < 300 ? `${status}` : `${status} ${body.code}`;
  }

  /** A caller with a token that this one makes. */
  async issue(name: string, role: string, reach: object = {}) {
    return new Caller(this.url, (await this.ok("createToken", { body: { name, role, ...reach } })).token);
  }
}

export function eventsIn(stream: string) {
  return [...stream.matchAll(/^id: (\d+)\ndata: (.*)\n\n/gm)].map(([, id, data]) => ({
    id: Number(id),
    data: JSON.parse(data!),
  }));
}
