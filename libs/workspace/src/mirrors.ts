import { existsSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "@laneway/domain";
import { removeUnused } from "./mirror-upkeep.ts";
import { Mirror } from "./mirror.ts";
import type { GitAccess } from "./remote/access.ts";

/** One mirror for each repository that this process has worked on. */
export class Mirrors {
  readonly #mirrors = new Map<string, Mirror>();

  constructor(
    readonly dir: string,
    readonly access: GitAccess,
  ) {}

  open(repo: string): Promise<Mirror> {
    return this.#open(repo, this.access);
  }

  async #open(repo: string, access: GitAccess): Promise<Mirror> {
    // A submodule on another host is fetched without the token. It must not share a mirror with a run that has it.
    const key = access === this.access ? repo : `without the token: ${repo}`;
    const dir = join(this.dir, `${sha256(key).slice(0, 16)}.git`);
    const mirror = this.#mirrors.get(key) ?? new Mirror(repo, dir, access, this.#open.bind(this));
    this.#mirrors.set(key, mirror);
    await mirror.create();
    return mirror;
  }

  /** Removes the mirrors that have gone unused, and compacts those that this process has opened. */
  async prune(signal: AbortSignal): Promise<void> {
    await removeUnused(this.dir);
    const open = [...this.#mirrors.values()].filter(({ dir }) => existsSync(dir));
    // One damaged mirror must not keep the others from their turn.
    const troubles: unknown[] = [];
    for (const mirror of open) await mirror.compact(signal).catch((error: unknown) => troubles.push(error));
    if (troubles.length > 0) throw troubles[0];
  }
}
