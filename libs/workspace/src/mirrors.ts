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

  async open(repo: string): Promise<Mirror> {
    const mirror =
      this.#mirrors.get(repo) ?? new Mirror(repo, join(this.dir, `${sha256(repo).slice(0, 16)}.git`), this.access);
    this.#mirrors.set(repo, mirror);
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
