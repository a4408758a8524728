import { setTimeout } from "node:timers/promises";

/** Resolves after the time, or as soon as the signal aborts. */
export function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return setTimeout(ms, undefined, { signal }).catch(() => undefined);
}

/** A wake-up that is remembered when nobody is waiting, so that none falls between two waits. */
export class WakeUp {
  #isTriggered = false;
  #wake: (() => void) | null = null;

  trigger(): void {
    this.#isTriggered = true;
    this.#wake?.();
  }

  /** Resolves once it has been triggered since the last wait, or after the time. One waiter at a time. */
  async wait(ms: number): Promise<void> {
    if (!this.#isTriggered) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        timer = globalThis.setTimeout(resolve, ms);
      });
      clearTimeout(timer);
    }
    this.#wake = null;
    this.#isTriggered = false;
  }
}

/** Runs `tick` now and at intervals, never twice at once. A notification only brings the next tick forward. */
export class Loop {
  readonly #wakeUp = new WakeUp();
  readonly #finished: Promise<void>;
  #stopped = false;

  constructor(intervalMs: number, tick: () => Promise<void>, onError: (error: unknown) => void) {
    this.#finished = (async () => {
      // The owner's constructor finishes first.
      await Promise.resolve();
      while (!this.#stopped) {
        await tick().catch(onError);
        await this.#wakeUp.wait(intervalMs);
      }
    })();
  }

  wake(): void {
    this.#wakeUp.trigger();
  }

  /** Resolves once a tick in progress has finished. */
  stop(): Promise<void> {
    this.#stopped = true;
    this.#wakeUp.trigger();
    return this.#finished;
  }
}
