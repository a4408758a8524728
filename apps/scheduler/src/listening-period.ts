/**
 * How long this scheduler has been able to hear workers. A lease that ran out while nobody was listening says
 * nothing about its worker, so none is ended before there has been contact for a full lease.
 */
export class ListeningPeriod {
  #since: number | null = null;
  #last = 0;

  /** A longer gap between two confirmations means that this process was frozen, or that the machine slept. */
  constructor(private readonly longestGapMs: number) {}

  /** NATS and Postgres have both just answered. `now` is the wall clock, since a monotonic one stops in sleep. */
  confirm(now: number): void {
    if (this.#since === null || Math.abs(now - this.#last) > this.longestGapMs) this.#since = now;
    this.#last = now;
  }

  lose(): void {
    this.#since = null;
  }

  hasLasted(ms: number): boolean {
    return this.#since !== null && this.#last - this.#since >= ms;
  }
}
