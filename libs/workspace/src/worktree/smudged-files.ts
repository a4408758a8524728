import { createHash } from "node:crypto";
import { stat, utimes } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { filtersOf, type Attributes } from "../attributes.ts";
import { isRegularFile } from "../changes.ts";
import { Disk } from "./disk.ts";
import type { IndexListing } from "./index-listing.ts";
import { filterCommands, type WorktreeGit } from "./worktree-git.ts";

/** Files' times come from a clock that lags the system's by up to this much. */
const CLOCK_TICK_MS = 20;

/** The id that git would give these bytes. */
export function blobIdOf(contents: Buffer): string {
  return createHash("sha1").update(`blob ${contents.length}\0`).update(contents).digest("hex");
}

/** The files that one of the user's filters has just written in another form than git stores, such as decrypted. */
export class SmudgedFiles {
  private constructor(
    private readonly pathsByContents: ReadonlyMap<string, string>,
    private readonly sizes: ReadonlySet<number>,
  ) {}

  /** Call it right after the checkout. */
  static async find(git: WorktreeGit, index: IndexListing, attributes: Attributes): Promise<SmudgedFiles> {
    const pathsByContents = new Map<string, string>();
    const sizes = new Set<number>();
    if (filterCommands(git.user).length === 0 || attributes.filters.every((name) => name === "lfs"))
      return new SmudgedFiles(pathsByContents, sizes);

    const files = index.all().filter(isRegularFile);
    const paths = files.map(({ path }) => path);
    const filters = await filtersOf(git.mirror, git.dir, paths);
    const disk = new Disk(git.dir);
    for (const { path, blob } of files.filter((file) => (filters.get(file.path) ?? "lfs") !== "lfs")) {
      const contents = await disk.read(path);
      const id = blobIdOf(contents);
      if (id === blob || contents.length === 0) continue;
      pathsByContents.set(id, path);
      sizes.add(contents.length);
    }
    if (sizes.size > 0) await dateIndexAfterFiles(git);
    return new SmudgedFiles(pathsByContents, sizes);
  }

  /** The smudged file that this one is a copy of, if any. */
  async originalOf(disk: Disk, path: string): Promise<string | undefined> {
    const stats = this.sizes.size === 0 ? undefined : disk.stat(path);
    if (!stats?.isFile() || !this.sizes.has(stats.size)) return undefined;
    return this.pathsByContents.get(blobIdOf(await disk.read(path)));
  }
}

/**
 * Git reads a file again if it is from the same second as the index. The lane's own git has none of the user's filters,
 * and would call such a file modified. So the index is dated to the next second, once that has begun.
 */
async function dateIndexAfterFiles({ index }: WorktreeGit): Promise<void> {
  const nextSecond = Math.floor((await stat(index)).mtimeMs / 1000) + 1;
  await sleep(Math.max(0, nextSecond * 1000 + CLOCK_TICK_MS - Date.now()));
  await utimes(index, nextSecond, nextSecond);
}
