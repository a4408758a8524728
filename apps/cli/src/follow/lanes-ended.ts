import type { RunReport } from "@laneway/api";
import type { Client } from "@laneway/client";
import { counted } from "../terminal/layout.ts";
import { warn } from "../terminal/output.ts";

const LIMIT_MS = 60_000;

/** A run is paused at once. Its work is safe a moment later, when its lanes have pushed it and ended. */
export async function lanesEnded(client: Client, run: RunReport): Promise<void> {
  const running = new Set((await client.lanes(run.id)).filter(({ state }) => state === "claimed").map(({ id }) => id));
  if (running.size === 0) return;
  for await (const { type, lane } of client.events(run.id, run.last_event, { signal: AbortSignal.timeout(LIMIT_MS) })) {
    if (type === "lane.ended" && lane) running.delete(lane);
    if (running.size === 0) return;
  }
  warn(`Still stopping: ${counted(running.size, "lane")}. Work up to the last checkpoint is saved.`);
}
