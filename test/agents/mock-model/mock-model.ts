import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readAll } from "node:stream/consumers";
import { KEY } from "../set-ups.ts";
import { anthropic } from "./anthropic.ts";
import type { Dialect, Move, Question } from "./dialect.ts";
import { google } from "./google.ts";
import { openAiChat, openAiResponses } from "./openai.ts";

export { TOKENS } from "./dialect.ts";

const DIALECTS: Dialect[] = [anthropic, openAiResponses, openAiChat, google];

export type Reply =
  | Move
  | { status: number; waitSeconds?: number; headers?: Record<string, string>; body?: object }
  /** As a provider refuses a conversation that is too long, or that it cannot decrypt. */
  | "bad request"
  /** The move's stream ends before the event that completes it. */
  | { cut: Move }
  | "silence";

export interface Request extends Question {
  /** The whole body, to search in. */
  text: string;
  headers: IncomingHttpHeaders;
}

/** A model on loopback that speaks each CLI's API, takes only the real key, and answers as its script says. */
export class MockModel {
  readonly requests: Request[] = [];
  /** Answers to requests that offer no tools, such as for a session's title. They cost as much as any other. */
  sideAnswers = 0;
  readonly wrongKeys: string[] = [];
  script: (request: Request) => Reply | Promise<Reply> = () => "silence";
  readonly #server = createServer((request, response) => {
    this.#serve(request, response).catch(() => response.destroy());
  });

  static async start() {
    const model = new MockModel();
    // Codex tries a WebSocket first, and this status alone makes it fall back at once.
    model.#server.on("upgrade", (_request, socket) => socket.end("HTTP/1.1 426 Upgrade Required\r\n\r\n"));
    await once(model.#server.listen(0, "127.0.0.1"), "listening");
    return model;
  }

  get url() {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #serve(incoming: IncomingMessage, response: ServerResponse) {
    const text = await readAll(incoming);
    const keys = ["authorization", "x-api-key", "x-goog-api-key"].flatMap((name) => incoming.headers[name] ?? []);
    const dialect = DIALECTS.find(({ route }) => route.test(incoming.url ?? ""));
    if (!dialect || incoming.method !== "POST") return void response.writeHead(404).end();
    if (!keys.some((key) => key.replace("Bearer ", "") === KEY)) {
      this.wrongKeys.push(...keys);
      return void response
        .writeHead(401, { "content-type": "application/json" })
        .end(JSON.stringify(dialect.error(401, 0)));
    }
    const request = { ...dialect.read(JSON.parse(text) as never, incoming), text, headers: incoming.headers };
    if (request.working) this.requests.push(request);

    const reply = request.working ? await this.script(request) : { text: "A title" };
    if (reply === "silence") return;
    if (reply === "bad request") {
      const body = { type: "error", error: { type: "invalid_request_error", message: "The input is not valid." } };
      return void response.writeHead(400, { "content-type": "application/json" }).end(JSON.stringify(body));
    }
    if ("status" in reply) {
      const { status, waitSeconds = 0, body = dialect.error(status, waitSeconds) } = reply;
      const headers = { ...(waitSeconds > 0 && { "retry-after": String(waitSeconds) }), ...reply.headers };
      return void response
        .writeHead(status, { "content-type": "application/json", ...headers })
        .end(JSON.stringify(body));
    }
    if (!request.working) this.sideAnswers += 1;
    const events = "cut" in reply ? dialect.events(reply.cut, request).slice(0, -2) : dialect.events(reply, request);
    response.writeHead(200, { "content-type": "text/event-stream" }).end(events.map(serialise).join(""));
  }
}

function serialise(event: object | string) {
  if (typeof event === "string") return `data: ${event}\n\n`;
  return `${"type" in event ? `event: ${String(event.type)}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
}
