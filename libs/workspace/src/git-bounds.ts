import { AsyncLocalStorage } from "node:async_hooks";
import { setMaxListeners } from "node:events";
import { GitInterrupted } from "./git-errors.ts";

/** What ends a git call, or a wait for one, that does not end by itself. */
export interface GitBounds {
  /** Null for work that nothing may stop. */
  stop: AbortSignal | null;
  /** How long each call may still take once `stop` has aborted. Quick calls, such as those that tidy up, go through. */
  graceMs: number;
  /** The longest that each call may take. */
  timeoutMs: number;
}

const UNBOUNDED: GitBounds = { stop: null, graceMs: 0, timeoutMs: Infinity };
/** A longer timer would fire at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

// Lanes share their mirrors, so the bounds cannot be kept there. They follow the chain of calls instead.
const current = new AsyncLocalStorage<GitBounds>();

/** Puts every git call that `work` makes, however deep, under these bounds. Those that it leaves out are inherited. */
export function withGitBounds<Result>(bounds: Partial<GitBounds>, work: () => Promise<Result>): Promise<Result> {
  // Each call listens while it runs, and any number may run at once.
  if (bounds.stop) setMaxListeners(0, bounds.stop);
  return current.run({ ...(current.getStore() ?? UNBOUNDED), ...bounds }, work);
}

/** Waits for `promise`, and throws `GitInterrupted` when the current bounds or `ownTimeoutMs` end the wait first. */
export async function withinBounds<Result>(
  what: string,
  promise: Promise<Result>,
  ownTimeoutMs = LONGEST_TIMER_MS,
): Promise<Result> {
  const { stop, graceMs, timeoutMs } = current.getStore() ?? UNBOUNDED;
  const limitMs = Math.min(timeoutMs, ownTimeoutMs);
  const timers: NodeJS.Timeout[] = [];
  let beginGrace = (): void => undefined;
  const interruption = new Promise<never>((_, reject) => {
    const interruptAfter = (ms: number, how: string, why: GitInterrupted["why"]): void => {
      timers.push(setTimeout(() => reject(new GitInterrupted(`${what} ${how}.`, why)), ms));
    };
    interruptAfter(limitMs, `did not finish within ${limitMs / 1000} s`, "timeout");
    beginGrace = () => interruptAfter(graceMs, "was stopped", "stopped");
  });
  if (stop?.aborted) beginGrace();
  stop?.addEventListener("abort", beginGrace);
  try {
    return await Promise.race([promise, interruption]);
  } finally {
    stop?.removeEventListener("abort", beginGrace);
    for (const timer of timers) clearTimeout(timer);
  }
}

export type InTurn = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** Runs one piece of work at a time, in order. Each waits within its own bounds, and if it gives up it never starts. */
export function takeTurns(): InTurn {
  let allEarlier: Promise<unknown> = Promise.resolve();
  return (work) => {
    const earlier = allEarlier;
    const own = withinBounds("The wait for other git work on this repository", earlier).then(work);
    allEarlier = Promise.allSettled([earlier, own]).then(() => undefined);
    return own;
  };
}
