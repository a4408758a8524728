import { join } from "node:path";
import { freeDiskBytes } from "@laneway/process";
import { Loop, messageOf, type Logger } from "@laneway/runtime";
import type { Worker } from "../lane.ts";
import { Slot } from "./slot.ts";

const INTERVAL_MS = 5 * 60_000;

/** Keeps a worker's caches within their bounds, from now until the function that it returns is called. */
export function startHousekeeping({ settings, mirrors, setups }: Worker, logger: Logger): () => Promise<void> {
  const stopping = new AbortController();
  const warn = (error: unknown): void => {
    if (!stopping.signal.aborted) logger.warn({ why: messageOf(error) }, "could not prune the cache");
  };
  const tick = async (): Promise<void> => {
    // A home with a space in its path may still hold slots from before they were moved out of it.
    for (const dir of new Set([settings.slotsDir, join(settings.home, "slots")]))
      await Slot.removeOrphans(dir).catch(warn);
    // While the disk is low no lane starts, and a stored set-up can be made again.
    const isDiskLow = freeDiskBytes(setups.dir) < settings.minFreeDiskBytes;
    await setups.prune(isDiskLow ? 0 : setups.mostBytes).catch(warn);
    await mirrors.prune(stopping.signal);
  };
  const loop = new Loop(INTERVAL_MS, tick, warn);
  return () => {
    stopping.abort();
    return loop.stop();
  };
}
