import { isUnavailable, Refusal, type Client } from "@laneway/client";
import { useEffect, useMemo, useState } from "preact/hooks";
import { useConnection, type Connection } from "../session/session.ts";
import { useRecoveries } from "./use-recoveries.ts";
import { useVisible } from "./use-visible.ts";

const RETRY_MS = 1000;
const SHORTEST_REST_MS = 250;
const LONGEST_REST_MS = 10_000;
/** The list of runs has no stream, and a reason can change with no event. */
const QUIET_MS = 3000;
/** A gateway that has answered nothing for this long is said to be out. */
const SILENCE_MS = 4000;
const LIVE_LIMIT_MS = 30_000;
const SINGLE_LIMIT_MS = 120_000;
const REFUSED_TOKEN =
  "The gateway does not accept that token. It may be mistyped, revoked or expired, or be from an earlier start of the local stack.";

export type Load<Value> =
  | { state: "loading" }
  | { state: "loaded"; value: Value }
  | { state: "failed"; error: unknown };

/** Its requests must go through the client that it is given, which ends them when nobody waits any more. */
type Read<Value> = (client: Client) => Promise<Value>;

interface Reader<Value> {
  read: Read<Value>;
  isLive: boolean;
  onValue: (value: Value) => void;
  onError: (error: unknown) => void;
}

const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** A gateway that hangs gives no error. One slow read is no sign of that, as long as others are answered. */
async function readOnce<Value>(
  { client, news, onReach }: Connection,
  reader: Reader<Value>,
  left: AbortSignal,
): Promise<Value> {
  const { answers } = news;
  const silence = setTimeout(() => news.answers === answers && onReach(false), SILENCE_MS);
  const limit = AbortSignal.timeout(reader.isLive ? LIVE_LIMIT_MS : SINGLE_LIMIT_MS);
  try {
    const value = await reader.read(client.until(AbortSignal.any([left, limit])));
    news.answers += 1;
    return value;
  } finally {
    clearTimeout(silence);
  }
}

async function keepReading<Value>(connection: Connection, reader: Reader<Value>, signal: AbortSignal): Promise<void> {
  const { news, onReach, signOut } = connection;
  while (!signal.aborted) {
    const heard = news.count;
    const began = performance.now();
    try {
      const value = await readOnce(connection, reader, signal);
      if (signal.aborted) return;
      onReach(true);
      reader.onValue(value);
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof Refusal && error.kind === "unauthenticated") return signOut(REFUSED_TOKEN);
      onReach(!isUnavailable(error));
      reader.onError(error);
      if (!isUnavailable(error)) return;
      await sleep(RETRY_MS);
      continue;
    }
    if (!reader.isLive) return;
    // What is costly to read is read less often.
    const restMs = Math.min(Math.max(SHORTEST_REST_MS, 2 * (performance.now() - began)), LONGEST_REST_MS);
    await sleep(restMs);
    if (news.count === heard) await news.next(Math.max(QUIET_MS, 5 * restMs));
  }
}

function useReader<Value>(read: Read<Value>, keys: unknown[], isLive: boolean): Load<Value> {
  const connection = useConnection();
  const isVisible = useVisible();
  const recoveries = useRecoveries();
  // Other keys get another slot, so what was loaded for the old ones is never shown under the new.
  const slot = useMemo((): { load: Load<Value> } => ({ load: { state: "loading" } }), keys);
  const [, redraw] = useState(slot.load);

  useEffect(() => {
    if (slot.load.state === "loaded" && !(isLive && isVisible)) return undefined;
    const show = (load: Load<Value>): void => redraw((slot.load = load));
    const onValue = (value: Value): void => show({ state: "loaded", value });
    const onError = (error: unknown): void => {
      // Through an outage the last answer stays, under the shell's warning.
      if (slot.load.state !== "loaded" || !isUnavailable(error)) show({ state: "failed", error });
    };
    const left = new AbortController();
    void keepReading(connection, { read, isLive: isLive && isVisible, onValue, onError }, left.signal);
    return () => left.abort();
  }, [slot, isVisible, recoveries]);

  return slot.load;
}

/** Reads once for each value of `keys`, and keeps trying through an outage. */
export function useLoad<Value>(read: Read<Value>, keys: unknown[]): Load<Value> {
  return useReader(read, keys, false);
}

/** Also reads again whenever there is news, and now and then without. */
export function useLive<Value>(read: Read<Value>, keys: unknown[]): Load<Value> {
  return useReader(read, keys, true);
}
