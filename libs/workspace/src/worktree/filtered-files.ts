import { constants } from "node:fs";
import { join } from "node:path";
import { Attributes, filtersOf, isAttributeFile } from "../attributes.ts";
import { isRefusal } from "../git-refusal.ts";
import { printablePath } from "../path-bytes.ts";
import type { Setting } from "../remote/users-checkout.ts";
import { addFiles } from "./add-files.ts";
import { Disk } from "./disk.ts";
import type { HeldBack } from "./findings.ts";
import { enableLfs, isPointerFile } from "./lfs-files.ts";
import { blobIdOf, type SmudgedFiles } from "./smudged-files.ts";
import { filterCommands, type WorktreeGit } from "./worktree-git.ts";

export interface FilterBasis {
  /** The commit that was checked out. */
  commit: string;
  attributes: Attributes;
  smudged: SmudgedFiles;
  /** A file that is filtered here stays filtered, whatever the task does to `.gitattributes`. */
  base: string;
  /** A commit of the base branch, whose rules people have written. */
  trusted: string;
}

/** Names such as git-crypt, transcrypt and sops. */
const ENCRYPTING = /crypt|sops|secret/i;

interface Filters {
  filter: string | undefined;
  baseFilter: string | undefined;
}

/** A file is left to `git update-index`, has been added here, or is held back. */
type Outcome = "for git" | "added" | { reason: string };

/**
 * Adds files to the index so that none under a filter gets there in the clear. Left to itself, git stores a file as it
 * is when its filter is unknown or fails. Such a file is held back instead.
 */
export class FilteredFiles {
  readonly #baseRulesDir: string;
  #baseHasFilters: boolean | undefined;
  #haveRulesChanged = false;
  #trustedFilters: string[] | undefined;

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
    const forGit: string[] = [];
    const reasons = new Map<string, string>();
    for (const path of paths) {
      const filters = {
        filter: await this.#unlessIdle(now.get(path)),
        baseFilter: await this.#unlessIdle(atBase.get(path)),
      };
      const outcome = await this.#route(path, filters, disk);
      if (outcome === "for git") forGit.push(path);
      else if (outcome !== "added") reasons.set(path, outcome.reason);
    }
    for (const [path, reason] of await addFiles(this.git, forGit)) reasons.set(path, reason);

    const heldBack = [...reasons].map(([path, reason]) => {
      const stats = disk.stat(path);
      return { path, reason, fingerprint: `${stats?.size} ${stats?.ctimeMs}` };
    });
    return { inLfs: forGit.filter((path) => now.get(path) === "lfs"), heldBack };
  }

  /**
   * A filter that only a task has named, and that the user has not set up, protects nothing so far. Their own git would
   * pass over it, and so does this, unless its name promises encryption.
   */
  async #unlessIdle(filter: string | undefined): Promise<string | undefined> {
    if (filter === undefined || filter === "lfs" || this.#canClean(filter) || ENCRYPTING.test(filter)) return filter;
    const { mirror } = this.git;
    await mirror.obtain(this.basis.trusted, []);
    this.#trustedFilters ??= (await Attributes.ofCommit(mirror, this.basis.trusted)).filters;
    return this.#trustedFilters.includes(filter) ? filter : undefined;
  }

  #canClean(filter: string): boolean {
    const keys = filterCommands(this.git.user).map(([key]) => key);
    return keys.includes(`filter.${filter}.clean`) || keys.includes(`filter.${filter}.process`);
  }

  async #route(path: string, { filter, baseFilter }: Filters, disk: Disk): Promise<Outcome> {
    if (baseFilter !== undefined && baseFilter !== "lfs" && filter !== baseFilter) {
      const reason = `has been taken from under the filter "${baseFilter}", and would be committed in the clear. Put .gitattributes back`;
      return { reason };
    }
    if (filter !== undefined && filter !== "lfs")
      return this.#addThrough(filter, path, baseFilter === undefined ? this.git.dir : this.#baseRulesDir);

    const original = await this.basis.smudged.originalOf(disk, path);
    if (original !== undefined) {
      const reason = `is a copy of the filtered file ${printablePath(original)}, and would be committed in the clear. Keep it under the same filter`;
      return { reason };
    }
    if (filter === undefined || (await enableLfs(this.git)) || (await isPointerFile(disk, path))) return "for git";
    return {
      reason: "belongs in Git LFS, and the worker has no git-lfs. Leave it as it was, or have git-lfs installed",
    };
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

  /** `rulesDir` has the base's rules if they name the filter, since the agent may be editing the worktree's right now. */
  async #addThrough(filter: string, path: string, rulesDir: string): Promise<Outcome> {
    const { git } = this;
    if (!this.#canClean(filter)) {
      const reason = `is under the filter "${filter}", and the worker's git has no filter.${filter}.clean. Leave it as it was, or have that set up`;
      return { reason };
    }
    if (printablePath(path) !== path)
      return { reason: "is under a filter, which cannot be given a name that is not UTF-8. Rename it" };

    const disk = new Disk(git.dir);
    const contents = await disk.read(path);
    const isExecutable = ((disk.stat(path)?.mode ?? 0) & constants.S_IXUSR) !== 0;
    try {
      const blob =
        (await this.#blobIfUnchanged(path, contents, rulesDir)) ??
        (await this.#clean(filter, path, contents, rulesDir));
      await git.setEntries([{ path, mode: isExecutable ? "100755" : "100644", blob }]);
      return "added";
    } catch (error) {
      if (!isRefusal(error)) throw error;
      // A filter's own words may quote the file, so they are not passed on.
      const reason = `is under the filter "${filter}", which failed on it. Leave it as it was, or have the filter mended`;
      return { reason };
    }
  }

  async #clean(filter: string, path: string, input: Buffer, rulesDir: string): Promise<string> {
    const settings: Setting[] = [[`filter.${filter}.required`, "true"]];
    return (await this.git.run(["hash-object", "-w", "--stdin", `--path=${path}`], { input, rulesDir, settings })).text;
  }

  /**
   * A filter that encrypts may give other bytes each time. And the lane's own git, which has no such filter, restores
   * a file in its stored form, which must not be filtered twice. Neither is a change.
   */
  async #blobIfUnchanged(path: string, contents: Buffer, rulesDir: string): Promise<string | null> {
    for (const commit of new Set([this.basis.commit, this.basis.base])) {
      const lookUp = ["rev-parse", "--verify", "--quiet", `${commit}:${path}`];
      const { text: blob } = await this.git.mirror.git(lookUp, { answers: [1] });
      if (blob === "") continue;
      if (blobIdOf(contents) === blob) return blob;
      const smudge = ["cat-file", "--filters", `--path=${path}`, blob];
      const { code, bytes } = await this.git.run(smudge, { rulesDir, answers: [128] });
      if (code === 0 && bytes.equals(contents)) return blob;
    }
    return null;
  }
}
