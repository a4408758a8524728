import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { tryClaim } from "./claim.ts";

/**
 * Runs `work` while no other Laneway process on this machine, nor another caller in this one, holds `name`.
 * Waiters are served in no fixed order. An abort while waiting rejects with the signal's reason.
 */
export async function withMachineLock<T>(name: string, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  for (;;) {
    signal.throwIfAborted();
    const release = await tryClaim(`lock:${name}`);
    if (release) {
      try {
        return await work();
      } finally {
        await release();
      }
    }
    await sleep(randomInt(10, 50));
  }
}
