import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import { Transform } from "node:stream";
import type { Dispatcher } from "undici";
import { AnswerMeter, type OnSpending } from "./answer-meter.ts";
import { withoutRealKeys, type ProviderRoute } from "./routes.ts";

/** These describe one connection, and not the message. */
const HOP_BY_HOP = /^(connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|host|expect)$/;
const LONGEST_ERROR_BYTES = 256 * 1024;
/** How long an answer is still waited for and read when nobody wants it any more. */
const ABANDONED_ANSWER_MS = 10 * 60_000;

export interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  route: ProviderRoute;
  dispatcher: Dispatcher;
  url: URL;
  /** With the real keys. */
  headers: IncomingHttpHeaders;
  /** Null for a request that costs nothing. */
  onSpending: OnSpending | null;
}

/** Sends a request to its provider, and the answer back as it comes. Rejects if the provider or the sender breaks off. */
export async function passOn(exchange: Exchange): Promise<void> {
  const { request, response, dispatcher, url, headers, onSpending } = exchange;
  // The usage comes last. If hanging up ended the answer, a lane could read all of it and be charged for none.
  const giveUp = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const onHangUp = (): void => {
    timer = setTimeout(() => giveUp.abort(), request.complete && onSpending ? ABANDONED_ANSWER_MS : 0);
  };
  response.once("close", onHangUp);

  // undici destroys a body that it cannot send, and the request's connection is still needed to say so.
  let requestBytes = 0;
  const body = new Transform({
    transform(chunk: Buffer, _encoding, done) {
      requestBytes += chunk.length;
      done(null, chunk);
    },
  });
  try {
    const answer = await dispatcher.request({
      origin: url.origin,
      path: url.pathname + url.search,
      method: request.method ?? "GET",
      // The meter has to be able to read the answer.
      headers: { ...endToEnd(headers), "accept-encoding": "identity" },
      body: request.method === "GET" ? null : request.pipe(body),
      signal: giveUp.signal,
    });
    if (answer.statusCode >= 300) return await sendError(answer, exchange);
    const isStream = !String(answer.headers["content-type"]).includes("json");
    const meter = onSpending && new AnswerMeter(isStream, onSpending);
    try {
      await sendAnswer(answer, response, meter);
      meter?.end(requestBytes);
    } finally {
      meter?.flush();
    }
    response.end();
  } finally {
    response.off("close", onHangUp);
    clearTimeout(timer);
  }
}

async function sendAnswer(
  answer: Dispatcher.ResponseData,
  response: ServerResponse,
  meter: AnswerMeter | null,
): Promise<void> {
  // Without its length, the lane cannot take the answer for whole before it has been counted.
  const { "content-length": _length, ...headers } = endToEnd(answer.headers);
  response.writeHead(answer.statusCode, headers).flushHeaders();
  for await (const chunk of answer.body as AsyncIterable<Buffer>) {
    meter?.write(chunk);
    if (!response.destroyed && !response.write(chunk)) await drainedOrClosed(response);
  }
}

function drainedOrClosed(response: ServerResponse): Promise<void> {
  return new Promise((resolve) => {
    const goOn = (): void => {
      response.off("drain", goOn).off("close", goOn);
      resolve();
    };
    response.on("drain", goOn).on("close", goOn);
  });
}

/** An error is read whole, since some gateways quote the key in theirs. */
async function sendError(answer: Dispatcher.ResponseData, { response, route }: Exchange): Promise<void> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of answer.body as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > LONGEST_ERROR_BYTES) break;
  }
  const { "content-length": _length, ...headers } = endToEnd(answer.headers);
  for (const [name, value] of Object.entries(headers)) response.setHeader(name, withoutRealKeys(String(value), route));
  response.writeHead(answer.statusCode).end(withoutRealKeys(Buffer.concat(chunks).toString(), route));
}

function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.test(name)));
}
