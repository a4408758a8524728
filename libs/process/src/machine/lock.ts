import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { tryClaim } from "./claim.ts";

/**
 * Runs `work` while no other Laneway process on this machine, nor another caller in this one, holds `name`.
 * Waiters are served in no fixed order. An abort while waiting rejects with the signal's reason.
 * `onWait` is called once, and only if the lock is taken.
 */
export async function withMachineLock<T>(
  name: string,
  signal: AbortSignal,
  work: () => Promise<T>,
  onWait?: () => void,
): Promise<T> {
  for (let tries = 1; ; tries += 1) {
    signal.throwIfAborted();
    const release = await tryClaim(`lock:${name}`);
    if (release) {
      try {
        return await work();
      } finally {
        await release();
      }
    }
    if (tries === 1) onWait?.();
    await sleep(randomInt(10, 50));
  }
}
