import type { StreamOptions } from "@laneway/client";
import { useEffect, useState } from "preact/hooks";
import { useConnection } from "../session/session.ts";
import { useRecoveries } from "./use-recoveries.ts";
import { useVisible } from "./use-visible.ts";

const REDRAW_MS = 80;

/** `changed` asks for the component to be drawn again. A burst of calls costs one drawing. */
type Follow = (options: StreamOptions, changed: () => void) => Promise<void>;

/** Runs `follow` whenever the tab comes into sight, and after each outage. Returns the error that has ended it, if any. */
export function useStream(follow: Follow, keys: unknown[]): unknown {
  const { news } = useConnection();
  const isVisible = useVisible();
  const recoveries = useRecoveries();
  const [outcome, setOutcome] = useState<{ error?: unknown }>({});

  useEffect(() => {
    if (!isVisible) return undefined;
    const left = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    function changed(): void {
      timer ??= setTimeout(() => {
        timer = undefined;
        setOutcome({});
      }, REDRAW_MS);
    }
    // The loads that this wakes find out what is wrong, or that it is over.
    const onConnection = (): void => news.tell();
    follow({ signal: left.signal, patienceMs: Infinity, onConnection }, changed).catch((error: unknown) => {
      clearTimeout(timer);
      setOutcome({ error });
    });
    return () => {
      left.abort();
      clearTimeout(timer);
    };
  }, [isVisible, recoveries, ...keys]);

  return outcome.error;
}
