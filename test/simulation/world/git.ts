import assert from "node:assert/strict";

/** Each file's text, by path. */
export type Tree = Readonly<Record<string, string>>;

export interface Commit {
  id: string;
  tree: Tree;
  /** Itself included. */
  ancestors: ReadonlySet<string>;
  parent: string | undefined;
  /** For a commit that a landing made: whose work it holds. */
  lands?: { task: string; work: string };
  /** For a commit of a builder's base: whose accepted work it holds. */
  accepts?: { task: string; work: string };
}

export const MARKERS = "<<<<<<<";

export function changedPaths(from: Tree, to: Tree): string[] {
  return Object.keys({ ...from, ...to }).filter((path) => from[path] !== to[path]);
}

/** The remote: commits, lane refs, and a target that moves only by compare-and-swap. Files merge whole. */
export class Git {
  target: string | null = null;
  readonly refs = new Map<string, string>();
  readonly #commits = new Map<string, Commit>();
  readonly main = this.commit({}, []);

  commit(tree: Tree, parents: string[], lands?: Commit["lands"]): string {
    const id = `c${this.#commits.size}`.padEnd(40, "f");
    const ancestors = new Set([id, ...parents.flatMap((parent) => [...this.show(parent).ancestors])]);
    this.#commits.set(id, { id, tree, ancestors, parent: parents[0], lands });
    return id;
  }

  commitAccepted(tree: Tree, parent: string, accepts: Commit["accepts"]): string {
    const id = this.commit(tree, [parent]);
    this.show(id).accepts = accepts;
    return id;
  }

  /** The work of tasks that a base holds, whether landed or only accepted, by task. */
  workIn(base: string): Map<string, string> {
    const held = [...this.show(base).ancestors]
      .map((id) => this.show(id))
      .flatMap(({ lands, accepts }) => lands ?? accepts ?? []);
    return new Map(held.map(({ task, work }) => [task, work]));
  }

  show(id: string): Commit {
    const commit = this.#commits.get(id);
    assert(commit, `there is no commit ${id}`);
    return commit;
  }

  tree(id: string): Tree {
    return this.show(id).tree;
  }

  holds(descendant: string | null, ancestor: string): boolean {
    return descendant !== null && this.show(descendant).ancestors.has(ancestor);
  }

  /** The newest commit that both hold. */
  mergeBase(one: string, other: string): string {
    return [...this.#commits.keys()].findLast((id) => this.holds(one, id) && this.holds(other, id))!;
  }

  /** The commits that landings made, newest first. */
  landedOn(head: string | null): Commit[] {
    return [...(head === null ? [] : this.show(head).ancestors)]
      .map((id) => this.show(id))
      .filter(({ lands }) => lands);
  }

  /** `onto`, with the change from `base` to `work` in it. */
  merge(base: string, work: string, onto: string): { tree: Tree; conflicts: string[] } {
    const [before, after, tree] = [this.tree(base), this.tree(work), { ...this.tree(onto) }];
    const changed = changedPaths(before, after);
    const conflicts = changed.filter((path) => tree[path] !== before[path] && tree[path] !== after[path]);
    for (const path of changed) {
      if (conflicts.includes(path)) tree[path] = MARKERS;
      else if (after[path] === undefined) delete tree[path];
      else tree[path] = after[path];
    }
    return { tree, conflicts };
  }

  swapTarget(from: string | null, to: string): boolean {
    if (this.target !== from) return false;
    this.target = to;
    return true;
  }
}
