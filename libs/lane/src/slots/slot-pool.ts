import { Slot } from "./slot.ts";

/** The idle slots of one station. Stations share none, so nothing that a builder leaves can reach the gate. */
export class SlotPool {
  /** Most recently used first. */
  #idle: { slot: Slot; since: number }[] = [];

  constructor(private readonly dir: string) {}

  async take(repo: string, run: string): Promise<Slot> {
    const [warmest] = this.#idle.toSorted((a, b) => b.slot.warmthFor(repo, run) - a.slot.warmthFor(repo, run));
    if (warmest === undefined) return Slot.create(this.dir);
    this.#idle = this.#idle.filter((idle) => idle !== warmest);
    return warmest.slot;
  }

  give(slot: Slot): void {
    this.#idle.unshift({ slot, since: performance.now() });
  }

  /** Frees the disk of the slots that have been idle for so long. */
  async prune(idleMs: number): Promise<void> {
    const cutOff = performance.now() - idleMs;
    const unused = this.#idle.filter(({ since }) => since <= cutOff);
    this.#idle = this.#idle.filter(({ since }) => since > cutOff);
    await Promise.all(unused.map(({ slot }) => slot.destroy()));
  }
}
