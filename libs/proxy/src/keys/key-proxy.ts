import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { Socket } from "node:net";
import pLimit, { type LimitFunction } from "p-limit";
import type { Dispatcher } from "undici";
import type { ProxyMetrics, RequestOutcome } from "../metrics.ts";
import type { NetworkVariables } from "../upstream.ts";
import type { OnSpending } from "./answer-meter.ts";
import { dispatcherFor } from "./dispatchers.ts";
import { kindOfEndpoint } from "./endpoints.ts";
import { passOn, type Exchange } from "./pass-on.ts";
import { prefixOf, withoutRealKeys, withRealKeys, type ProviderRoute } from "./routes.ts";

const ANY_ORIGIN = "http://proxy";
const STATUS_OF_REFUSAL = { unknown_key: 401, stopped: 402, unknown_endpoint: 403, unreachable: 502 } as const;

export interface KeyProxyOptions {
  variables: NetworkVariables;
  metrics: ProxyMetrics;
  /** How many paid requests may be under way. Each of them can take the spending past a limit. */
  mostAtOnce: number;
  /** Asked before each paid request, which waits for the answer. */
  maySpend(): Promise<boolean>;
  onSpending: OnSpending;
  /** Hears why a request with a good placeholder was not answered by its provider. */
  onTrouble(message: string): void;
}

interface OpenRoute {
  route: ProviderRoute;
  baseUrl: URL;
  dispatcher: Dispatcher;
}

/** Stands between one run of an agent and its providers. It swaps placeholders for keys, and counts what is spent. */
export class KeyProxy {
  readonly #routes: OpenRoute[] = [];
  readonly #sockets = new Set<Socket>();
  readonly #underWay = new Set<Promise<void>>();
  readonly #inTurn: LimitFunction;
  readonly #server = createServer((request, response) => {
    this.#handle(request, response).catch(() => response.destroy());
  });
  #isClosed = false;
  /** Whether any request has come with a placeholder. */
  wasUsed = false;
  hasRefusedSpending = false;

  constructor(private readonly options: KeyProxyOptions) {
    this.#inTurn = pLimit(options.mostAtOnce);
    // Codex tries a WebSocket first, whose usage could not be read. This status makes it fall back at once.
    this.#server.on("upgrade", (_request, socket) => socket.end("HTTP/1.1 426 Upgrade Required\r\n\r\n"));
    // A client may reuse an idle connection just as the server closes it. All of them end with the agent anyway.
    this.#server.keepAliveTimeout = 0;
  }

  /** Returns the path that stands for the route's base address. Throws if that is no HTTP address. */
  addRoute(route: ProviderRoute): string {
    const baseUrl = new URL(route.baseUrl);
    if (!/^https?:$/.test(baseUrl.protocol)) throw new TypeError("It does not start with https:// or http://");
    this.#routes.push({ route, baseUrl, dispatcher: dispatcherFor(baseUrl, this.options.variables) });
    return prefixOf(baseUrl);
  }

  serve(socket: Socket): void {
    this.#sockets.add(socket);
    socket.on("error", () => undefined).on("close", () => this.#sockets.delete(socket));
    this.#server.emit("connection", socket);
  }

  /** Ends every request, and with them the placeholders. All that was seen has been counted when it resolves. */
  async close(): Promise<void> {
    this.#isClosed = true;
    for (const socket of this.#sockets) socket.destroy();
    await Promise.all(this.#routes.splice(0).map(({ dispatcher }) => dispatcher.destroy()));
    await Promise.allSettled(this.#underWay);
  }

  async #handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const found = this.#findRoute(request);
    if (found === null)
      return this.#refuse(response, "unknown_key", "That is no placeholder of this lane for that address.");
    this.wasUsed = true;
    const { endpoint, ...target } = found;
    const kind = kindOfEndpoint(request.method ?? "", endpoint);
    if (kind === null) {
      const refused = `${request.method} ${target.url.host}${target.url.pathname}`.slice(0, 200);
      const message = `${refused} is refused, since only requests to a model are passed on. LANEWAY_KEY_PROXY=off lifts that.`;
      return this.#refuse(response, "unknown_endpoint", message);
    }

    const exchange = { ...target, request, response, onSpending: kind === "metered" ? this.options.onSpending : null };
    if (kind === "free") return this.#passOn(exchange);
    return this.#inTurn(async () => {
      if (await this.options.maySpend()) return this.#passOn(exchange);
      this.hasRefusedSpending = true;
      return this.#refuse(response, "stopped", "The run has spent its budget, or this lane has been stopped.");
    });
  }

  /** The route that serves the request's path, and whose placeholder it carries. */
  #findRoute(
    request: IncomingMessage,
  ): (Omit<Exchange, "request" | "response" | "onSpending"> & { endpoint: string }) | null {
    // Parsing takes every `..` out of the path.
    const { pathname, search } = new URL(request.url ?? "", ANY_ORIGIN);
    for (const { route, baseUrl, dispatcher } of this.#routes) {
      const prefix = prefixOf(baseUrl);
      const headers = pathname.startsWith(`${prefix}/`) ? withRealKeys(request.headers, route) : null;
      if (headers === null) continue;
      const endpoint = pathname.slice(prefix.length);
      const url = new URL(baseUrl);
      url.pathname = baseUrl.pathname.replace(/\/+$/, "") + endpoint;
      url.search = search;
      // Google takes a key there too, which could only be a stranger's.
      if (url.searchParams.has("key")) url.searchParams.delete("key");
      return { route, dispatcher, headers, url, endpoint };
    }
    return null;
  }

  async #passOn(exchange: Exchange): Promise<void> {
    const { response, url, route } = exchange;
    const { metrics } = this.options;
    // Its sender may have given up while it waited for its turn.
    if (response.destroyed) return;
    const passing = metrics.whileOpen(() => passOn(exchange));
    this.#underWay.add(passing);
    try {
      await passing;
      metrics.countRequest("passed");
    } catch (error) {
      if (this.#isClosed || response.destroyed) return metrics.countRequest("passed");
      const cause = withoutRealKeys(causeOf(error), route);
      this.#refuse(response, "unreachable", `The connection to ${url.host} failed: ${cause}`);
    } finally {
      this.#underWay.delete(passing);
    }
  }

  #refuse(response: ServerResponse, outcome: Exclude<RequestOutcome, "passed">, message: string): void {
    this.options.metrics.countRequest(outcome);
    if (outcome !== "unknown_key") this.options.onTrouble(message);
    // An answer that has broken off must not look whole.
    if (response.headersSent) return void response.destroy();
    const code = STATUS_OF_REFUSAL[outcome];
    const body = { type: "error", error: { type: outcome, code, message: `Laneway's proxy: ${message}` } };
    response.writeHead(code, { "content-type": "application/json", connection: "close" }).end(JSON.stringify(body));
  }
}

/** When every address of a host has failed, the error has no words of its own. */
function causeOf(error: unknown): string {
  if (error instanceof AggregateError) return causeOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
