import { EventSourceParserStream, type EventSourceMessage } from "eventsource-parser/stream";
import { isUnavailable, strangeAnswer, unreachable } from "./problem.ts";
import { sleep } from "./sleep.ts";
import type { Transport } from "./transport.ts";

const FIRST_DELAY_MS = 100;
const LONGEST_DELAY_MS = 5000;

export interface StreamOptions {
  /** Ends the stream quietly. */
  signal?: AbortSignal;
  /** How long the gateway may stay out of reach. Default: two minutes. */
  patienceMs?: number;
  /** Told each time that the stream is opened (true) or cannot be (false). */
  onConnection?: (isConnected: boolean) => void;
  /** It is kept up to date. A later stream that is given the same object goes on where this one stopped. */
  position?: { lastId?: string };
}

interface Source extends StreamOptions {
  path: string;
  lastId?: string;
  /** Whether the source has stopped growing. A gateway that drains also ends its streams, so an end proves nothing. */
  isComplete(): Promise<boolean>;
}

/** The `data` of each server-sent event, once and in order, across reconnections. */
export async function* resumingStream(transport: Transport, source: Source): AsyncGenerator<string> {
  const { path, signal = new AbortController().signal, patienceMs = 120_000 } = source;
  const { position = {} } = source;
  position.lastId ??= source.lastId;
  let wasComplete = false;
  let failingSince: number | undefined;
  let delayMs = FIRST_DELAY_MS;

  while (!signal.aborted) {
    try {
      const { lastId } = position;
      const headers = { accept: "text/event-stream", ...(lastId && { "last-event-id": lastId }) };
      const response = await transport.send({ path, headers, signal });
      const messages = messagesOf(response, transport.url, signal);
      failingSince = undefined;
      source.onConnection?.(true);
      let isSpent = true;
      for await (const { id, data } of messages) {
        position.lastId = id ?? position.lastId;
        delayMs = FIRST_DELAY_MS;
        isSpent = false;
        yield data;
      }
      if (wasComplete && isSpent) return;
      wasComplete ||= await source.isComplete();
      if (wasComplete) continue;
    } catch (error) {
      if (signal.aborted) return;
      source.onConnection?.(false);
      failingSince ??= performance.now();
      if (!isUnavailable(error) || performance.now() - failingSince >= patienceMs) throw error;
    }
    await sleep(delayMs, signal);
    delayMs = Math.min(delayMs * 2, LONGEST_DELAY_MS);
  }
}

function messagesOf(
  { body, headers, url }: Response,
  gateway: string,
  signal: AbortSignal,
): AsyncIterable<EventSourceMessage> {
  if (!body || !headers.get("content-type")?.startsWith("text/event-stream")) {
    throw strangeAnswer(url, "something other than an event stream");
  }
  return (async function* () {
    // Aborting the fetch is not enough. If its last bytes have arrived by then, Node 20 never ends the body.
    const text = body.pipeThrough(new TextDecoderStream(), { signal });
    // Not every browser can iterate over a stream.
    const reader = text.pipeThrough(new EventSourceParserStream()).getReader();
    try {
      for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
    } catch (error) {
      throw unreachable(gateway, error);
    } finally {
      await reader.cancel().catch(() => undefined);
    }
  })();
}
