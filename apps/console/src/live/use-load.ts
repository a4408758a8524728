import { isUnavailable, Refusal } from "@laneway/client";
import { useEffect, useMemo, useState } from "preact/hooks";
import { useConnection, type Connection } from "../session/session.ts";
import { useVisible } from "./use-visible.ts";

const RETRY_MS = 1000;
const SHORTEST_REST_MS = 250;
const LONGEST_REST_MS = 10_000;
/** The list of runs has no stream, and a reason can change with no event. */
const QUIET_MS = 3000;
const REFUSED_TOKEN =
  "The gateway does not accept that token. It may be mistyped, revoked or expired, or be from an earlier start of the local stack.";

export type Load<Value> =
  | { state: "loading" }
  | { state: "loaded"; value: Value }
  | { state: "failed"; error: unknown };

interface Reader<Value> {
  read: () => Promise<Value>;
  isLive: boolean;
  onValue: (value: Value) => void;
  onError: (error: unknown) => void;
}

const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

async function keepReading<Value>(
  { news, onReach, signOut }: Connection,
  reader: Reader<Value>,
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    const heard = news.count;
    const began = performance.now();
    try {
      const value = await reader.read();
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

function useReader<Value>(read: () => Promise<Value>, keys: unknown[], isLive: boolean): Load<Value> {
  const connection = useConnection();
  const isVisible = useVisible();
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
  }, [slot, isVisible]);

  return slot.load;
}

/** Reads once for each value of `keys`, and keeps trying through an outage. */
export function useLoad<Value>(read: () => Promise<Value>, keys: unknown[]): Load<Value> {
  return useReader(read, keys, false);
}

/** Also reads again whenever there is news, and now and then without. */
export function useLive<Value>(read: () => Promise<Value>, keys: unknown[]): Load<Value> {
  return useReader(read, keys, true);
}
