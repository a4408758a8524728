import { createHash } from "node:crypto";
import { join } from "node:path";
import { Attributes, filtersOf, isAttributeFile } from "../attributes.ts";
import type { ChangedPath } from "../changes.ts";
import { isRefusal } from "../git-refusal.ts";
import { printablePath } from "../path-bytes.ts";
import type { Setting } from "../remote/users-checkout.ts";
import { Disk } from "./disk.ts";
import type { HeldBack } from "./findings.ts";
import { enableLfs, isPointerFile } from "./lfs-files.ts";
import { filterCommands, type WorktreeGit } from "./worktree-git.ts";

export interface FilterBasis {
  /** The commit that was checked out, with its entries and attributes. */
  commit: string;
  entries: readonly ChangedPath[];
  attributes: Attributes;
  /** A file that is filtered here stays filtered, whatever the task does to `.gitattributes`. */
  base: string;
}

/**
 * Adds files to the index so that none under a filter gets there in the clear. Left to itself, git stores a file as it
 * is when its filter is unknown or fails. Such a file is held back instead.
 */
export class FilteredFiles {
  readonly #baseRulesDir: string;
  #baseHasFilters: boolean | undefined;
  #haveRulesChanged = false;

  constructor(
    private readonly git: WorktreeGit,
    private readonly basis: FilterBasis,
  ) {
    this.#baseRulesDir = join(git.stateDir, "base-attributes");
  }

  /** Returns the paths that went to LFS, and what was held back. */
  async add(paths: readonly string[]): Promise<{ inLfs: string[]; heldBack: HeldBack[] }> {
    const disk = new Disk(this.git.dir);
    const { now, atBase } = await this.#filtersOf(paths, disk);
    const plain: string[] = [];
    const inLfs: string[] = [];
    const heldBack: HeldBack[] = [];
    for (const path of paths) {
      const [filter, baseFilter] = [now.get(path), atBase.get(path)];
      let reason: string | null = null;
      if (baseFilter !== undefined && baseFilter !== "lfs" && filter !== baseFilter) {
        reason = `has been taken from under the filter "${baseFilter}", and would be committed in the clear. Put .gitattributes back`;
      } else if (filter === undefined) {
        plain.push(path);
      } else if (filter !== "lfs") {
        reason = await this.#addThrough(filter, path, baseFilter === undefined ? this.git.dir : this.#baseRulesDir);
      } else if ((await enableLfs(this.git)) || (await isPointerFile(disk, path))) {
        inLfs.push(path);
      } else {
        reason = "belongs in Git LFS, and the worker has no git-lfs. Leave it as it was, or have git-lfs installed";
      }
      const stats = disk.stat(path);
      if (reason !== null) heldBack.push({ path, reason, fingerprint: `${stats?.size} ${stats?.ctimeMs}` });
    }
    await this.git.add([...plain, ...inLfs], this.git.usesLfs ? [["filter.lfs.required", "true"]] : []);
    return { inLfs, heldBack };
  }

  /** Git is not asked while no rule names a filter, as in most repositories. */
  async #filtersOf(paths: readonly string[], disk: Disk): Promise<Record<"now" | "atBase", Map<string, string>>> {
    const { mirror, dir } = this.git;
    const none = new Map<string, string>();
    if (paths.length === 0) return { now: none, atBase: none };
    this.#haveRulesChanged ||= paths.some(isAttributeFile);
    this.#baseHasFilters ??= await this.#writeBaseRules();
    const mayBeFiltered = this.#haveRulesChanged || this.#baseHasFilters || this.basis.attributes.filters.length > 0;
    if (!mayBeFiltered) return { now: none, atBase: none };
    // Git filters no symbolic link.
    const files = paths.filter((path) => disk.stat(path)?.isFile());
    return {
      now: await filtersOf(mirror, dir, files),
      atBase: this.#baseHasFilters ? await filtersOf(mirror, this.#baseRulesDir, files) : none,
    };
  }

  async #writeBaseRules(): Promise<boolean> {
    const { commit, base, attributes } = this.basis;
    const atBase = base === commit ? attributes : await Attributes.ofCommit(this.git.mirror, base);
    if (atBase.filters.length === 0) return false;
    await atBase.writeTo(this.#baseRulesDir);
    return true;
  }

  /** Returns why the file could not be added, or else null. The agent cannot change the base's rules meanwhile. */
  async #addThrough(filter: string, path: string, rulesDir: string): Promise<string | null> {
    const { git } = this;
    const keys = filterCommands(git.user).map(([key]) => key);
    if (!keys.includes(`filter.${filter}.clean`) && !keys.includes(`filter.${filter}.process`))
      return `is under the filter "${filter}", and the worker's git has no filter.${filter}.clean. Leave it as it was, or have that set up`;
    if (printablePath(path) !== path)
      return "is under a filter, which cannot be given a name that is not UTF-8. Rename it";

    const disk = new Disk(git.dir);
    const contents = await disk.read(path);
    const mode = ((disk.stat(path)?.mode ?? 0) & 0o100) === 0 ? "100644" : "100755";
    try {
      const settings: Setting[] = [[`filter.${filter}.required`, "true"]];
      const blob =
        (await this.#blobIfUnchanged(path, contents, rulesDir)) ??
        (await git.run(["hash-object", "-w", "--stdin", `--path=${path}`], { input: contents, rulesDir, settings }))
          .text;
      await git.setEntries([{ path, mode, blob }]);
      return null;
    } catch (error) {
      if (!isRefusal(error)) throw error;
      // A filter's own words may quote the file, so they are not passed on.
      return `is under the filter "${filter}", which failed on it. Leave it as it was, or have the filter mended`;
    }
  }

  /**
   * A filter that encrypts may give other bytes each time. And the lane's own git, which has no such filter, restores
   * a file in its stored form, which must not be filtered twice. Neither is a change.
   */
  async #blobIfUnchanged(path: string, contents: Buffer, rulesDir: string): Promise<string | null> {
    const blob = this.basis.entries.find((entry) => entry.path === path)?.blob;
    if (blob === undefined) return null;
    if (createHash("sha1").update(`blob ${contents.length}\0`).update(contents).digest("hex") === blob) return blob;
    const checkedOut = await this.git.run(["cat-file", "--filters", `--path=${path}`, blob], { rulesDir });
    return checkedOut.bytes.equals(contents) ? blob : null;
  }
}
