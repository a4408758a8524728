/** A priority queue that gives the item of lowest rank first. */
export class Heap<T> {
  private readonly items: T[] = [];

  constructor(private readonly rankOf: (item: T) => number) {}

  /** Infinity when the heap is empty. */
  get lowestRank(): number {
    return this.rankAt(0);
  }

  push(item: T): void {
    let at = this.items.push(item) - 1;
    for (let parent = (at - 1) >> 1; at > 0 && this.rankAt(at) < this.rankAt(parent); parent = (at - 1) >> 1) {
      this.swap(at, parent);
      at = parent;
    }
  }

  pop(): T | undefined {
    if (this.items.length > 1) this.swap(0, this.items.length - 1);
    const lowest = this.items.pop();
    for (let at = 0; ;) {
      const left = 2 * at + 1;
      const child = this.rankAt(left + 1) < this.rankAt(left) ? left + 1 : left;
      if (this.rankAt(child) >= this.rankAt(at)) return lowest;
      this.swap(at, child);
      at = child;
    }
  }

  private rankAt(index: number): number {
    const item = this.items[index];
    return item === undefined ? Infinity : this.rankOf(item);
  }

  private swap(a: number, b: number): void {
    [this.items[a], this.items[b]] = [this.items[b] as T, this.items[a] as T];
  }
}
