import { findCycle, quoted } from "@laneway/domain";
import { cannotImport, type Item } from "./backlog.ts";

/** A backlog's items by id, with their parents and children. */
export class Outline {
  readonly #byId = new Map<string, Item>();
  readonly #byFoldedId = new Map<string, Item>();
  readonly #children = new Map<string, Item[]>();

  constructor(items: readonly Item[], name: string) {
    for (const item of items) {
      if (this.#byId.has(item.id)) {
        throw cannotImport(`${name}: two tasks have the id ${quoted(item.id)}.`, "Give each task an id of its own.");
      }
      this.#byId.set(item.id, item);
      this.#byFoldedId.set(item.id.toLowerCase(), item);
    }
    for (const item of items) {
      const parent = this.parentOf(item);
      if (!parent) continue;
      const siblings = this.#children.get(parent.id) ?? [];
      siblings.push(item);
      this.#children.set(parent.id, siblings);
    }
    const cycle = findCycle(this.#byId.keys(), (id) => this.#children.get(id)?.map(idOf) ?? []);
    if (cycle) {
      throw cannotImport(`${name}: the parents form a cycle: ${cycle.join(" -> ")}.`, "Remove one of these links.");
    }
  }

  find(id: string): Item | undefined {
    return this.#byId.get(id) ?? this.#byFoldedId.get(id.toLowerCase());
  }

  parentOf({ parent }: Item): Item | undefined {
    return parent === undefined ? undefined : this.find(parent);
  }

  isGroup(item: Item): boolean {
    return this.#children.has(item.id);
  }

  /** The item, then its parent, and so on up. */
  lineOf(item: Item): Item[] {
    const line: Item[] = [];
    for (let next: Item | undefined = item; next; next = this.parentOf(next)) line.push(next);
    return line;
  }

  /** The work that the item stands for: itself, or what is at the ends of its branches. */
  leavesOf(item: Item): Item[] {
    const all = [item];
    for (const each of all) all.push(...(this.#children.get(each.id) ?? []));
    return all.filter((each) => !this.isGroup(each));
  }
}

export function idOf({ id }: Item): string {
  return id;
}
