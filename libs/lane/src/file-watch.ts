import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { lstat, readlink } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { Disk, encodePath, type Worktree } from "@laneway/workspace";

/** What a command has done to a worktree. Ignored files do not count. */
export interface FileChanges {
  /** Tracked files that it has changed or deleted. */
  rewritten: string[];
  /** Untracked paths that were not there before. */
  created: string[];
}

/** Tells which files each of a series of commands changes in a worktree, and can take such changes back. */
export class FileWatch {
  /** A fingerprint of each tracked file that differs from git's index. */
  #modified = new Map<string, string>();
  #untracked = new Set<string>();

  /** With `wholeFolders`, a new folder counts as one path, which ends in a slash. */
  constructor(
    private readonly worktree: Worktree,
    private readonly options: { wholeFolders: boolean },
  ) {}

  /** What has changed since the last look. The first look compares with the last checkout or snapshot. */
  async look(): Promise<FileChanges> {
    const { modified, untracked } = await this.worktree.status(this.options);
    const fingerprints = new Map<string, string>();
    for (const path of modified) fingerprints.set(path, await fingerprint(encodePath(join(this.worktree.dir, path))));

    const rewritten = [...fingerprints.keys()].filter((path) => fingerprints.get(path) !== this.#modified.get(path));
    const created = untracked.filter((path) => !this.#untracked.has(path));
    this.#modified = fingerprints;
    this.#untracked = new Set(untracked);
    return { rewritten, created };
  }

  /** Removes the created paths, and puts the rewritten files back as they were at the last checkout or snapshot. */
  async undo({ rewritten, created }: FileChanges): Promise<void> {
    if (rewritten.length + created.length === 0) return;
    const disk = new Disk(this.worktree.dir);
    for (const path of created) await disk.remove(path);
    await this.worktree.restore(rewritten);
    await this.look();
  }
}

/** Equal for equal contents, so that writing a file anew is no change in itself. */
async function fingerprint(file: Buffer): Promise<string> {
  try {
    const stats = await lstat(file);
    if (stats.isSymbolicLink()) return `link to ${await readlink(file)}`;
    if (!stats.isFile()) return "no file";
    const hash = createHash("sha256");
    await pipeline(createReadStream(file), hash);
    return `${stats.mode} ${hash.digest("hex")}`;
  } catch {
    return "gone or unreadable";
  }
}
