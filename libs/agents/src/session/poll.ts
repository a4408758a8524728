import { setTimeout as sleep } from "node:timers/promises";

const POLL_MS = 500;

/** Calls `look` again and again until `work` has ended, and once more after that. A look that fails is skipped. */
export async function pollDuring<Result>(work: Promise<Result>, look: () => Promise<void>): Promise<Result> {
  const done = new AbortController();
  const polling = (async () => {
    for (let last = false; !last;) {
      await sleep(POLL_MS, undefined, { signal: done.signal }).catch(() => undefined);
      last = done.signal.aborted;
      await look().catch(() => undefined);
    }
  })();
  try {
    return await work;
  } finally {
    done.abort();
    await polling;
  }
}
