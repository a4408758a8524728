import { constants, existsSync, lstatSync, realpathSync, type Stats } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { decodePath, encodePath, printablePath } from "../path-bytes.ts";
import { removeTree } from "../remove-tree.ts";

const NOT_THERE = ["ENOENT", "ENOTDIR", "ELOOP"];

/** A worktree's files as git sees them: whatever lies behind a symbolic link is not there. Make one for each pass. */
export class Disk {
  readonly #realFolders = new Set<string>();

  /** `dir` is a real path, without links. */
  constructor(readonly dir: string) {}

  stat(path: string): Stats | undefined {
    const full = join(this.dir, path);
    const parent = dirname(full);
    try {
      if (!this.#realFolders.has(parent) && decodePath(realpathSync.native(encodePath(parent), "buffer")) !== parent)
        return undefined;
      this.#realFolders.add(parent);
      return lstatSync(encodePath(full), { throwIfNoEntry: false });
    } catch (error) {
      if (NOT_THERE.includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
      throw error;
    }
  }

  isFolder(path: string): boolean {
    return this.stat(path)?.isDirectory() ?? false;
  }

  /** Cheaper than `stat` when asked of many folders. It is true for a link that leads nowhere too. */
  hasEntry(folder: string, name: string): boolean {
    const full = join(this.dir, folder);
    if (!existsSync(encodePath(`${full}/`))) return false;
    return lstatSync(encodePath(join(full, name)), { throwIfNoEntry: false }) !== undefined;
  }

  read(path: string): Promise<Buffer> {
    const flag = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
    return readFile(encodePath(join(this.dir, path)), { flag });
  }

  async remove(path: string): Promise<void> {
    if (this.stat(path) === undefined) return;
    const full = join(this.dir, path);
    const isText = printablePath(full) === full;
    await (isText ? removeTree(full) : rm(encodePath(full), { recursive: true, force: true }));
  }
}
