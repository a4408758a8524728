import { Bus, request, type StationAddress } from "@laneway/bus";
import type { ScarceResource } from "@laneway/domain";

/** A scheduler believes a worker's word for three times as long. */
const REPEAT_MS = 10_000;
const TIMEOUT_MS = 2000;

/** Tells the schedulers why a station with free slots takes no lane, so that what waits for it can say so. */
export class ShortageReporter {
  #told: ScarceResource | null = null;
  #toldAt = 0;

  constructor(
    private readonly bus: Bus,
    private readonly address: StationAddress,
    private readonly worker: string,
  ) {}

  /** Call it as often as the shortage is looked at. It sends only a change, or a word that is about to lapse. */
  report(resource: ScarceResource | null): void {
    const isLapsing = resource !== null && performance.now() - this.#toldAt > REPEAT_MS;
    if (resource === this.#told && !isLapsing) return;
    this.#told = resource;
    this.#toldAt = performance.now();
    const payload = { worker: this.worker, resource };
    request(this.bus, this.address, { name: "shortage", payload, timeoutMs: TIMEOUT_MS }).catch(() => {
      // A shortage is told again at the next look. The end of one need not be, since it lapses by itself.
      this.#toldAt = -Infinity;
    });
  }
}
