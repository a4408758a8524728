import { existsSync, lstatSync } from "node:fs";
import { cp, mkdir, realpath } from "node:fs/promises";
import { dirname, join } from "node:path";
import { expandBraces, inScope } from "@laneway/domain";
import { writeAgentGitDir } from "./agent-git-dir.ts";
import { fields, type GitOutput } from "./git.ts";
import type { Mirror } from "./mirror.ts";
import { emptyFolder, removeTree } from "./remove-tree.ts";
import { stageFiles } from "./stage-files.ts";

export interface Checkout {
  commit: string;
  base: string;
  /** Paths that stay from the last checkout. */
  survivors: readonly string[];
  /** Paths that are never committed. */
  uncommitted: readonly string[];
}

const SUBMODULE_MODE = "160000";

/** Unlike `existsSync`, this is true for a link that leads nowhere. */
function isThere(path: string): boolean {
  return existsSync(`${dirname(path)}/`) && lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** Anchored at the root. Only `*` and `?` are wildcards. */
function ignorePatterns(entries: readonly string[]): string[] {
  return entries.flatMap((entry) => expandBraces(entry)).map((entry) => `/${entry.replaceAll(/[[\]\\ ]/g, "\\$&")}`);
}

/** One slot's files, kept warm from lane to lane, and an index of its own that no agent can reach. */
export class Worktree {
  readonly #index: string;
  #uncommitted: readonly string[] = [];
  #base = "";
  #isAtBase = false;

  /** `dir` is a real path, without links. */
  constructor(
    readonly dir: string,
    readonly mirror: Mirror,
  ) {
    this.#index = `${dir}.index`;
  }

  /** Leaves exactly the commit's files and the survivors. False when it had to start cold, so that nothing survived. */
  async checkOut(checkout: Checkout): Promise<boolean> {
    this.#uncommitted = checkout.uncommitted;
    this.#base = checkout.base;
    const warm =
      existsSync(this.#index) &&
      (await this.#resetWarm(checkout).then(
        () => true,
        () => false,
      ));
    if (!warm) {
      await this.discard();
      await this.#git(["read-tree", "-u", "--reset", checkout.commit]);
    }
    this.#isAtBase = checkout.commit === checkout.base;
    const ignored = ignorePatterns(checkout.uncommitted);
    await writeAgentGitDir(join(this.dir, ".git"), this.mirror, { ...checkout, index: this.#index, ignored });
    return warm;
  }

  /** The tree of the files as they are now, whatever the agent has done with git. */
  async snapshot(): Promise<string> {
    const isAtBase = this.#isAtBase;
    this.#isAtBase = false;
    const mayDiffer = await stageFiles({
      base: this.#base,
      isAtBase,
      dir: this.dir,
      git: (args, input) => this.#git(args, input),
      ignored: ignorePatterns(this.#uncommitted),
      isIgnored: (path) => inScope(this.#uncommitted, path),
    });
    this.#isAtBase = !mayDiffer;
    return mayDiffer ? (await this.#git(["write-tree"])).text : this.mirror.treeOf(this.#base);
  }

  /** Tracked files that differ from the index, and untracked ones that are not ignored. */
  async status({ wholeFolders }: { wholeFolders: boolean }): Promise<{ modified: string[]; untracked: string[] }> {
    const excludes = ignorePatterns(this.#uncommitted).map((pattern) => `--exclude=${pattern}`);
    const folders = wholeFolders ? ["--directory", "--no-empty-directory"] : [];
    const args = ["ls-files", "-z", "-t", "--modified", "--others", "--exclude-standard", ...folders, ...excludes];
    const entries = fields((await this.#git(args)).text).map((entry) => ({ tag: entry[0], path: entry.slice(2) }));
    const committable = entries.filter(({ path }) => !inScope(this.#uncommitted, path));
    return {
      modified: committable.filter(({ tag }) => tag !== "?").map(({ path }) => path),
      untracked: committable.filter(({ tag }) => tag === "?").map(({ path }) => path),
    };
  }

  /** Writes these tracked files anew, as they were at the last checkout or snapshot. */
  async restore(paths: readonly string[]): Promise<void> {
    const input = Buffer.from(paths.map((path) => `${path}\0`).join(""));
    if (paths.length > 0) await this.#git(["checkout-index", "--force", "-u", "-z", "--stdin"], input);
  }

  /** What has been added since the checkout, ignored or not, and would not survive the next one. */
  async perishablePaths(): Promise<string[]> {
    const excludes = ignorePatterns(this.#uncommitted).map((pattern) => `--exclude=${pattern}`);
    const args = ["ls-files", "-z", "--others", "--directory", "--no-empty-directory", ...excludes];
    return fields((await this.#git(args)).text);
  }

  /** Copies a file or folder from the same place in `source`, but never through a link that leaves the worktree. */
  async copyIn(source: string, path: string): Promise<void> {
    const destination = join(this.dir, path);
    let existing = dirname(destination);
    while (!existsSync(existing)) existing = dirname(existing);
    if ((await realpath(existing)) !== existing) throw new Error(`${path} lies behind a symbolic link`);
    await removeTree(destination);
    await mkdir(dirname(destination), { recursive: true });
    await cp(join(source, path), destination, { recursive: true, dereference: true });
  }

  async discard(): Promise<void> {
    await Promise.all([emptyFolder(this.dir), removeTree(this.#index), removeTree(`${this.#index}.lock`)]);
  }

  async #resetWarm({ commit, survivors }: Checkout): Promise<void> {
    for (const stray of await this.#missedByClean()) {
      if ((await realpath(dirname(stray)).catch(() => null)) === dirname(stray)) await removeTree(stray);
    }
    // Cleaning comes first, so that no left-over .gitattributes bears on the checkout.
    await this.#git([
      "clean",
      "--quiet",
      "-ffdx",
      ...ignorePatterns(survivors).map((pattern) => `--exclude=${pattern}`),
    ]);
    await this.#git(["read-tree", "-u", "--reset", commit]);
  }

  /** `git clean` leaves submodules alone, and any `.git` in a folder that holds tracked files. */
  async #missedByClean(): Promise<string[]> {
    const submodules: string[] = [];
    const folders = new Set(["."]);
    for (const entry of fields((await this.#git(["ls-files", "-z", "--stage"])).text)) {
      const path = entry.slice(entry.indexOf("\t") + 1);
      if (entry.startsWith(SUBMODULE_MODE)) submodules.push(join(this.dir, path));
      for (let folder = dirname(path); !folders.has(folder); folder = dirname(folder)) folders.add(folder);
    }
    const gitDirs = [...folders].map((folder) => join(this.dir, folder, ".git"));
    return [...submodules, ...gitDirs.filter(isThere)];
  }

  #git(args: readonly string[], input?: Buffer): Promise<GitOutput> {
    return this.mirror.git(args, {
      cwd: this.dir,
      input,
      env: { GIT_WORK_TREE: this.dir, GIT_INDEX_FILE: this.#index },
    });
  }
}
