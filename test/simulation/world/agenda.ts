export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;

/** Simulated time: whatever is due next happens next, and ties keep their order. */
export class Agenda {
  elapsedMs = 0;
  /** The latest first. */
  readonly #entries: { dueMs: number; action: () => void }[] = [];

  after(delayMs: number, action: () => void): void {
    const dueMs = this.elapsedMs + delayMs;
    const later = this.#entries.findLastIndex((entry) => entry.dueMs > dueMs);
    this.#entries.splice(later + 1, 0, { dueMs, action });
  }

  every(intervalMs: () => number, action: () => void): void {
    this.after(intervalMs(), () => {
      action();
      this.every(intervalMs, action);
    });
  }

  runFor(durationMs: number, until: () => boolean = () => false): void {
    const endMs = this.elapsedMs + durationMs;
    while (!until() && (this.#entries.at(-1)?.dueMs ?? Infinity) <= endMs) {
      const { dueMs, action } = this.#entries.pop()!;
      this.elapsedMs = dueMs;
      action();
    }
  }
}
