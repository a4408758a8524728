import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Report } from "@laneway/api";
import { isUnavailable, type Client } from "@laneway/client";
import type { RunEvent } from "@laneway/domain";
import { isUnderWay } from "../stack/activity.ts";

const SHORTEST_GAP_MS = 400;
/** A reason can change with no event, as when a back-off passes. */
const QUIET_GAP_MS = 5000;
/** The report of a large run is costly, so it is read less often. */
const GAP_PER_TASK_MS = 1;
const CATCH_UP_LIMIT_MS = 2000;

export interface Progress {
  /** Each event, in order. */
  onEvent(event: RunEvent): void;
  /** Now and then. Events tell what happened, but only a report tells why a task waits. */
  onReport(report: Report): void;
  close(): void;
}

/** Feeds `progress` until the run ends or waits for a person, or `signal` aborts. */
export async function watchRun(
  client: Client,
  { id, after }: { id: string; after: number },
  progress: Progress,
  signal: AbortSignal,
): Promise<void> {
  const finished = new AbortController();
  const stop = AbortSignal.any([signal, finished.signal]);
  const news = new EventEmitter();
  // The ids of the last event, and of the last one about the run as a whole, which may be its end.
  let seen = after;
  let lastTurn = 0;

  /** Waits for `name`, but no longer than `ms`. */
  async function waitFor(name: "event" | "turn", ms: number): Promise<void> {
    const over = new AbortController();
    const cancel = (): void => over.abort();
    stop.addEventListener("abort", cancel);
    if (stop.aborted) cancel();
    await Promise.race([once(news, name, over), sleep(ms, undefined, over)]).catch(() => {});
    stop.removeEventListener("abort", cancel);
    cancel();
  }

  async function readEvents(): Promise<void> {
    for await (const event of client.events(id, after, { signal: stop })) {
      seen = event.id;
      progress.onEvent(event);
      news.emit("event");
      if (!event.type.startsWith("run.")) continue;
      lastTurn = event.id;
      news.emit("turn");
    }
  }

  async function readReports(): Promise<void> {
    while (!stop.aborted) {
      // The event stream decides how long an outage may last.
      const report = await client.report(id).catch((error: unknown) => {
        if (!isUnavailable(error)) throw error;
      });
      if (stop.aborted) return;
      if (report && !isUnderWay(report)) return catchUp(report.last_event);
      if (report) progress.onReport(report);
      const known = report?.last_event ?? seen;
      const restMs = Math.max(SHORTEST_GAP_MS, (report?.tasks.length ?? 0) * GAP_PER_TASK_MS);
      if (lastTurn <= known) await waitFor("turn", restMs);
      if (seen <= known) await waitFor("event", QUIET_GAP_MS);
    }
  }

  async function catchUp(last: number): Promise<void> {
    const deadline = performance.now() + CATCH_UP_LIMIT_MS;
    while (seen < last && !stop.aborted && performance.now() < deadline) await waitFor("event", CATCH_UP_LIMIT_MS);
    finished.abort();
  }

  await Promise.all([readEvents(), readReports()]).finally(() => finished.abort());
}
