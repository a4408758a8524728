import { digestOf, type Check } from "@laneway/domain";
import type { LaneContext } from "@laneway/lane";

/** Something that has been seen when checks ran on a tree. */
export type Fact =
  | { passed: string; secrets: readonly string[] }
  /** The command is null for `setup`. */
  | { command: string | null; changed: string }
  /** These commands have all been run, and whatever they changed is on record. */
  | { traced: readonly string[] };

/** One message has to hold them all. Beyond this, it is no loss to run the checks again. */
export const MOST_FACTS = 2000;

export function passOf({ run, secrets }: Check): Fact {
  return { passed: run, secrets };
}

/** What the run remembers of one tree, across lanes and workers. It holds only under the same surroundings. */
export class TreeMemory {
  constructor(
    private readonly lane: LaneContext,
    private readonly commit: string,
  ) {}

  /** For each fact, whether it is on record. */
  async recall(facts: readonly Fact[]): Promise<boolean[]> {
    const keys = await this.#keysOf(facts);
    const { passed } = await this.lane.lease.ask("passes", { record: [], ask: keys });
    const known = new Set(passed);
    return keys.map((key) => known.has(key));
  }

  async record(facts: readonly Fact[]): Promise<void> {
    await this.lane.lease.ask("passes", { record: await this.#keysOf(facts), ask: [] });
  }

  async #keysOf(facts: readonly Fact[]): Promise<string[]> {
    const { setup, services, env } = this.lane.assignment.settings;
    const tree = await this.lane.mirror.treeOf(this.commit);
    return facts.map((fact) => digestOf({ tree, fact, setup, services, env }));
  }
}
