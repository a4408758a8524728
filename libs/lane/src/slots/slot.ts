import { existsSync } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { reservePorts, tryReservePorts, type PortBlock } from "@laneway/process";
import { emptyFolder, removeTree, Worktree, type Mirror } from "@laneway/workspace";
import type { RunTools } from "../toolchains/run-tools.ts";

const PORTS_PER_SLOT = 10;

export interface HeldSetup {
  /** What it was made for. Null once a builder has changed the inputs. */
  key: string | null;
  /** What it made, relative to the slot. It serves another lane only while none of these has changed since `sinceMs`. */
  files: readonly string[];
  sinceMs: number;
}

/** Room for one lane: a warm worktree, a home and ten ports. All of it is a cache. */
export class Slot {
  /** Null when the `keep` paths and the home are not known to hold the result of a `setup`. */
  setup: HeldSetup | null = null;
  furnishedWith: RunTools | null = null;
  #worktree: Worktree | null = null;
  #run: string | null = null;

  private constructor(
    readonly dir: string,
    private readonly ports: PortBlock,
  ) {}

  /** The ports are this machine's only claim on the number, so it names the folder too, and a crash's is reused. */
  static async create(parent: string): Promise<Slot> {
    const ports = await reservePorts(PORTS_PER_SLOT);
    const dir = join(parent, String(ports.first));
    try {
      await emptyFolder(dir);
      return new Slot(await realpath(dir), ports);
    } catch (error) {
      await ports.release();
      throw error;
    }
  }

  /** Removes the folders of slots whose process has died: those whose ports are free to be taken. */
  static async removeOrphans(parent: string): Promise<void> {
    const names = existsSync(parent) ? await readdir(parent) : [];
    for (const name of names.filter((each) => /^[12]\d{3}0$/.test(each))) {
      const ports = await tryReservePorts(Number(name), PORTS_PER_SLOT);
      if (ports) await new Slot(join(parent, name), ports).destroy();
    }
  }

  get firstPort(): number {
    return this.ports.first;
  }

  get tree(): string {
    return join(this.dir, "tree");
  }

  get home(): string {
    return join(this.dir, "home");
  }

  /** Higher for a slot that has more of what the lane needs. */
  warmthFor(repo: string, run: string): number {
    return Number(this.#worktree?.mirror.repo === repo) + Number(this.#run === run);
  }

  /** `sameRun` is false when the last lane here was another run's, whose `keep` paths and home must go. */
  async occupy(mirror: Mirror, run: string): Promise<{ worktree: Worktree; sameRun: boolean }> {
    if (this.#worktree?.mirror !== mirror) {
      const worktree = new Worktree(this.tree, mirror);
      await worktree.discard();
      this.#worktree = worktree;
    }
    const sameRun = this.#run === run;
    if (!sameRun) await emptyFolder(this.home);
    return { worktree: this.#worktree, sameRun };
  }

  /** The worktree now holds nothing of any other run. */
  belongTo(run: string | null): void {
    this.#run = run;
  }

  async recordSetup(key: string, files: readonly string[]): Promise<void> {
    // The time comes from a file, since the file system's clock is coarser than this process's.
    const { ctimeMs } = await stat(await this.scratch("set-up"));
    this.setup = { key, files, sinceMs: ctimeMs };
  }

  /** An empty folder outside the worktree, which lasts until it is asked for again. */
  async scratch(name: string): Promise<string> {
    const dir = join(this.dir, name);
    await emptyFolder(dir);
    return dir;
  }

  async destroy(): Promise<void> {
    try {
      await removeTree(this.dir);
    } finally {
      await this.ports.release();
    }
  }
}
