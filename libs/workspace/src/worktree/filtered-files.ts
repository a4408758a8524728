import { constants } from "node:fs";
import { join } from "node:path";
import { attributeFilesOver, filtersOf, isAttributeFile, type Attributes } from "../attributes.ts";
import { isRegularFile } from "../changes.ts";
import { CommitRules } from "../commit-rules.ts";
import { isRefusal } from "../git-refusal.ts";
import { printablePath } from "../path-bytes.ts";
import { addFiles, resetEntries } from "./add-files.ts";
import { CleanFilters } from "./clean-filters.ts";
import { Disk } from "./disk.ts";
import type { HeldBack } from "./findings.ts";
import { enableLfs, isPointerFile } from "./lfs-files.ts";
import { blobIdOf, type SmudgedFiles } from "./smudged-files.ts";
import type { WorktreeGit } from "./worktree-git.ts";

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
  readonly #filters: CleanFilters;
  readonly #baseRules: CommitRules;
  readonly #commitRules: CommitRules;
  #haveRulesChanged = false;
  /** Files whose filter has differed from the commit's at some snapshot, even if the rule has been put back since. */
  readonly #reassigned = new Set<string>();

  constructor(
    private readonly git: WorktreeGit,
    private readonly basis: FilterBasis,
  ) {
    const { mirror, stateDir } = git;
    const { commit, base, attributes, trusted } = basis;
    this.#filters = new CleanFilters(git, trusted);
    this.#commitRules = new CommitRules(mirror, commit, join(stateDir, "commit-attributes"), attributes);
    this.#baseRules =
      base === commit ? this.#commitRules : new CommitRules(mirror, base, join(stateDir, "base-attributes"));
  }

  /** Removing an attribute file changes the rules as much as writing one. */
  noteRemoved(paths: readonly string[]): void {
    this.#haveRulesChanged ||= paths.some(isAttributeFile);
  }

  /** Returns the paths that went to LFS, and what was held back. */
  async add(paths: readonly string[]): Promise<{ inLfs: string[]; heldBack: HeldBack[] }> {
    const disk = new Disk(this.git.dir);
    const { now, atBase } = await this.#filtersOf(paths, disk);
    const forGit: string[] = [];
    const reasons = new Map<string, string>();
    for (const path of paths) {
      const filters = {
        filter: await this.#filters.unlessIdle(now.get(path)),
        baseFilter: await this.#filters.unlessIdle(atBase.get(path)),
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
   * Git looks at no file again just because its rule has changed. So this adds anew each file of the index whose filter
   * is not the one that it was stored under. Call it once the changed files are staged. Returns what was held back.
   */
  async followRules(isCommittable: (path: string) => boolean): Promise<HeldBack[]> {
    if (!this.#haveRulesChanged) return [];
    const { git, basis } = this;
    const files = (await git.listIndex()).all().filter(isRegularFile);
    const paths = files.map(({ path }) => path).filter(isCommittable);
    const now = await filtersOf(git.mirror, git.dir, paths);
    const before = await this.#commitRules.filtersOf(paths);
    const wasFiltered = new Set<string>();
    for (const path of new Set([...now.keys(), ...before.keys()])) {
      const earlier = await this.#apartFromLfs(before.get(path));
      if (earlier !== undefined) wasFiltered.add(path);
      if (earlier !== (await this.#apartFromLfs(now.get(path)))) this.#reassigned.add(path);
    }

    const disk = new Disk(git.dir);
    const { heldBack } = await this.add(
      paths.filter((path) => this.#reassigned.has(path) && disk.stat(path)?.isFile()),
    );
    const held = heldBack.map(({ path }) => path);
    // The index has these in the clear, from before their rule.
    await resetEntries(
      git,
      basis.base,
      held.filter((path) => !wasFiltered.has(path)),
    );
    // These are stored in their filtered form, which is of no use without the rule.
    const unruled = held.filter((path) => wasFiltered.has(path) && now.get(path) !== before.get(path));
    await resetEntries(git, basis.commit, unruled.flatMap(attributeFilesOver));
    return heldBack;
  }

  /** LFS keeps nothing secret, and tracking a pattern with it is not meant to rewrite the files that are there. */
  async #apartFromLfs(filter: string | undefined): Promise<string | undefined> {
    return filter === "lfs" ? undefined : this.#filters.unlessIdle(filter);
  }

  async #route(path: string, { filter, baseFilter }: Filters, disk: Disk): Promise<Outcome> {
    if (baseFilter !== undefined && baseFilter !== "lfs" && filter !== baseFilter) {
      const reason = `has been taken from under the filter "${baseFilter}", and would be committed in the clear. Put .gitattributes back`;
      return { reason };
    }
    if (filter !== undefined && filter !== "lfs")
      return this.#addThrough(filter, path, baseFilter === undefined ? this.git.dir : this.#baseRules.dir);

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
    const baseHasFilters = await this.#baseRules.namesFilters();
    const mayBeFiltered = this.#haveRulesChanged || baseHasFilters || this.basis.attributes.filters.length > 0;
    if (!mayBeFiltered) return { now: none, atBase: none };
    // Git filters no symbolic link.
    const files = paths.filter((path) => disk.stat(path)?.isFile());
    return {
      now: await filtersOf(mirror, dir, files),
      atBase: await this.#baseRules.filtersOf(files),
    };
  }

  /** `rulesDir` has the base's rules if they name the filter, since the agent may be editing the worktree's right now. */
  async #addThrough(filter: string, path: string, rulesDir: string): Promise<Outcome> {
    const { git } = this;
    if (!this.#filters.isSetUp(filter)) {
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
        (await this.#blobIfUnchanged(filter, path, contents, rulesDir)) ??
        (await this.#filters.clean(filter, path, contents, rulesDir));
      await git.setEntries([{ path, mode: isExecutable ? "100755" : "100644", blob }]);
      return "added";
    } catch (error) {
      if (!isRefusal(error)) throw error;
      // A filter's own words may quote the file, so they are not passed on.
      const reason = `is under the filter "${filter}", which failed on it. Leave it as it was, or have the filter mended`;
      return { reason };
    }
  }

  /**
   * A filter that encrypts may give other bytes each time. And the lane's own git, which has no such filter, restores
   * a file in its stored form, which must not be filtered twice. Neither is a change.
   */
  async #blobIfUnchanged(filter: string, path: string, contents: Buffer, rulesDir: string): Promise<string | null> {
    for (const rules of new Set([this.#commitRules, this.#baseRules])) {
      const lookUp = ["rev-parse", "--verify", "--quiet", `${rules.commit}:${path}`];
      const { text: blob } = await this.git.mirror.git(lookUp, { answers: [1] });
      // What was committed before the rule came is in the clear.
      if (blob === "" || (await rules.filtersOf([path])).get(path) !== filter) continue;
      if (blobIdOf(contents) === blob) return blob;
      const smudge = ["cat-file", "--filters", `--path=${path}`, blob];
      const { code, bytes } = await this.git.run(smudge, { rulesDir, answers: [128] });
      if (code === 0 && bytes.equals(contents)) return blob;
    }
    return null;
  }
}
