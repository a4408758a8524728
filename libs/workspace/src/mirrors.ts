import { join } from "node:path";
import { sha256 } from "@laneway/domain";
import type { GitAccess } from "./access.ts";
import { Mirror } from "./mirror.ts";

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
}
