import { LockTable } from "./lock-table.ts";
import { locksOf } from "./scope.ts";

/** What a task needs to have to itself while it is in flight. */
export interface Footprint {
  /** Scope entries that no other task in flight may overlap. */
  readonly locks: readonly string[];
  /** Scope entries that the plan marks as shared. */
  readonly shares: readonly string[];
  /** Set after a merge conflict: the task then keeps others off its shared entries too, so it cannot lose for ever. */
  readonly exclusive: boolean;
}

export interface Contender {
  readonly id: string;
  readonly footprint: Footprint;
}

/** `queue` names the held entry in the way. Every task in one queue must wait for as long as that entry is held. */
export interface Obstacle {
  holder: string;
  entry: string;
  queue: string;
}

export function footprintOf(scope: readonly string[], shared: readonly string[], exclusive = false): Footprint {
  const all = locksOf(scope, []);
  const locks = locksOf(scope, shared);
  const shares = all.filter((entry) => !locks.includes(entry));
  return { locks: exclusive ? all : locks, shares, exclusive };
}

type Hold = "lock" | "share" | "exclusive";

/**
 * The scheduling rule. Offer it the tasks whose dependencies are done, most urgent first, until it is full.
 * The first that has to wait reserves its scope, so that a stream of narrow tasks cannot starve a wide one.
 */
export class StartRound {
  readonly #tables: Record<Hold, LockTable> = {
    lock: new LockTable(),
    share: new LockTable(),
    exclusive: new LockTable(),
  };
  readonly #heldQueues = new Set<string>();
  #places: number;
  #reserved = false;

  constructor(inFlight: Iterable<Contender>, freePlaces: number) {
    this.#places = freePlaces;
    for (const holder of inFlight) this.#hold(holder);
  }

  get isFull(): boolean {
    return this.#places <= 0;
  }

  /** Queues whose tasks need not be offered in the rest of this round: none could start, or would reserve. */
  get skippable(): ReadonlySet<string> {
    return this.#reserved ? this.#heldQueues : new Set();
  }

  /** Null when the task starts. */
  offer(task: Contender): Obstacle | null {
    const obstacle = this.obstacleTo(task.footprint);
    if (obstacle === null) {
      this.#hold(task);
      this.#places -= 1;
    } else if (!this.#reserved) {
      this.#hold(task);
      this.#reserved = true;
    }
    return obstacle;
  }

  obstacleTo({ locks, shares, exclusive }: Footprint): Obstacle | null {
    return this.#find("lock", locks) ?? this.#find(exclusive ? "share" : "exclusive", shares);
  }

  #find(hold: Hold, entries: readonly string[]): Obstacle | null {
    const blocker = this.#tables[hold].blocker(entries);
    return blocker && { ...blocker, queue: `${hold}:${blocker.entry}` };
  }

  #hold({ id, footprint: { locks, shares, exclusive } }: Contender): void {
    const holds: [Hold, readonly string[]][] = [
      ["lock", locks],
      ["share", shares],
      ["exclusive", exclusive ? shares : []],
    ];
    for (const [hold, entries] of holds) {
      this.#tables[hold].hold(id, entries);
      for (const entry of entries) this.#heldQueues.add(`${hold}:${entry}`);
    }
  }
}
