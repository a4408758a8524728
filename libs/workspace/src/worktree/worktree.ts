import { existsSync } from "node:fs";
import { cp, mkdir, realpath } from "node:fs/promises";
import { dirname, join } from "node:path";
import { inScope } from "@laneway/domain";
import { cloneRefs } from "../clone-refs.ts";
import { takeTurns } from "../git-bounds.ts";
import { lfsStoreOf } from "../lfs/objects.ts";
import type { Mirror } from "../mirror.ts";
import { promisorOf } from "../partial-clone.ts";
import { encodeList } from "../path-bytes.ts";
import type { Setting } from "../remote/users-checkout.ts";
import { emptyFolder, removeTree } from "../remove-tree.ts";
import { writeAgentGitDir } from "./agent-git-dir.ts";
import { Disk } from "./disk.ts";
import { FilteredFiles } from "./filtered-files.ts";
import type { CheckoutWarning, HeldBack, Snapshot } from "./findings.ts";
import { excludeFlags, ignorePatterns } from "./ignore-patterns.ts";
import { addFolder } from "./index-listing.ts";
import { fillLfsFiles, type LfsSource } from "./lfs-files.ts";
import { resetFiles, type FilesOnDisk } from "./reset-files.ts";
import { SmudgedFiles } from "./smudged-files.ts";
import { stageFiles } from "./stage-files.ts";
import { Submodules } from "./submodules.ts";
import { WorktreeGit } from "./worktree-git.ts";

export interface Checkout {
  run: string;
  commit: string;
  base: string;
  /** Paths that stay from the last checkout. */
  survivors: readonly string[];
  /** Paths that are never committed. */
  uncommitted: readonly string[];
  place:
    | { kind: "lane"; baseBranch: string | null; target: { branch: string; head: string } }
    | { kind: "submodule"; url: string | null };
}

/** What is known of the files from one checkout to the next. */
interface CheckedOut {
  checkout: Checkout;
  git: WorktreeGit;
  filtered: FilteredFiles;
  /** Null unless a rule names LFS. */
  lfs: LfsSource | null;
  onDisk: FilesOnDisk;
  largeFiles: Map<string, number>;
  /** The index holds exactly the base. */
  isAtBase: boolean;
}

/** GitHub warns of a file past this size, and refuses one of twice the size. */
const LARGE_FILE_BYTES = 50 * 2 ** 20;

/** One slot's files, as the user's clone would have them, kept warm from lane to lane. */
export class Worktree {
  /** Of the last checkout. */
  warnings: CheckoutWarning[] = [];
  readonly #submodules: Submodules;
  /** Two snapshots at once would fail on the index's lock. */
  readonly #inTurn = takeTurns();
  /** Null until a checkout has gone through, and then the next one starts cold. */
  #checkedOut: CheckedOut | null = null;

  /** `dir` is a real path, without links. `stateDir` holds the index, out of every lane's reach. */
  constructor(
    readonly dir: string,
    readonly mirror: Mirror,
    private readonly stateDir = `${dir}.state`,
  ) {
    this.#submodules = new Submodules(this, stateDir, (...parts) => new Worktree(...parts));
  }

  /** The folders outside the worktree that its `.git` reads, and which a sandbox must therefore show. */
  get borrowedDirs(): string[] {
    const { user } = this.#current.git;
    const partialClone = user.local && promisorOf(user) !== null ? [join(user.local.commonDir, "objects")] : [];
    const ofSubmodules = this.#submodules.filled.flatMap(({ worktree }) => worktree.borrowedDirs);
    return [this.mirror.objectsDir, join(lfsStoreOf(this.mirror), "objects"), ...partialClone, ...ofSubmodules];
  }

  /** Leaves exactly the commit's files and the survivors. False when it had to start cold, so that nothing survived. */
  async checkOut(checkout: Checkout): Promise<boolean> {
    const { run, commit, base, place } = checkout;
    const refs = await cloneRefs(this.mirror, { run, base: place.kind === "lane" ? place.baseBranch : null });
    const git = new WorktreeGit(this.mirror, await this.mirror.user(), this.dir, this.stateDir);
    const last = this.#checkedOut;
    this.#checkedOut = null;

    git.usesLfs = last?.git.usesLfs ?? false;
    const { warm, index, attributes, onDisk } = await resetFiles(git, last?.onDisk ?? null, checkout);
    if (!warm) this.#submodules.forget();
    this.warnings = onDisk.conversion === null ? [filterFailed(git)] : [];

    const trusted = place.kind === "lane" ? refs.baseHead : commit;
    const lfs = attributes.filters.includes("lfs") ? { commit, trusted } : null;
    if (lfs) {
      const paths = index.all().map(({ path }) => path);
      this.warnings.push(...(await fillLfsFiles(git, paths, lfs)));
    }
    this.warnings.push(...(await this.#submodules.fill(onDisk.submodules, checkout, refs.baseHead)));
    const smudged = await SmudgedFiles.find(git, index, attributes);

    const origin = place.kind === "submodule" ? place.url : null;
    await writeAgentGitDir(git, {
      commit,
      base,
      refs,
      target: place.kind === "lane" ? place.target : null,
      ignored: ignorePatterns(checkout.uncommitted),
      settings: [...this.#submodules.settings, ...(origin === null ? [] : originSettings(origin))],
    });
    this.#checkedOut = {
      checkout,
      git,
      filtered: new FilteredFiles(git, { commit, base, trusted: trusted ?? base, attributes, smudged }),
      lfs,
      onDisk,
      largeFiles: new Map(),
      isAtBase: commit === base,
    };
    return warm;
  }

  /** The tree of the files as they are now, whatever the agent has done with git. */
  async snapshot(): Promise<string> {
    return (await this.inspect()).tree;
  }

  /** The same tree, with what it leaves out and what is large in it. */
  inspect(): Promise<Snapshot> {
    return this.#inTurn(async () => {
      const current = this.#current;
      const { git, checkout, filtered, largeFiles } = current;
      const { links, heldBack } = await this.#submodules.inspect();
      const isAtBase = current.isAtBase && links.length === 0;
      current.isAtBase = false;
      await git.setEntries(links);
      const mayDiffer = await stageFiles({
        git,
        commit: checkout.commit,
        base: checkout.base,
        isAtBase,
        excludes: excludeFlags(checkout.uncommitted),
        isIgnored: (path) => inScope(checkout.uncommitted, path),
        submodules: new Set(links.map(({ path }) => path)),
        add: async (paths) => {
          heldBack.push(...(await this.#add(paths)));
        },
        onRemoved: (paths) => filtered.noteRemoved(paths),
      });
      heldBack.push(...(await filtered.followRules((path) => !inScope(checkout.uncommitted, path))));
      current.isAtBase = !mayDiffer;
      // Staging may take several passes, and meet a file in each.
      const heldByPath = new Map(heldBack.map((held) => [held.path, held]));
      return {
        tree: mayDiffer ? (await git.run(["write-tree"])).text : await this.mirror.treeOf(checkout.base),
        heldBack: [...heldByPath.values()].filter(({ path }) => !inScope(checkout.uncommitted, path)),
        largeFiles: [...largeFiles].map(([path, bytes]) => ({ path, bytes })),
      };
    });
  }

  /**
   * Tracked files that differ from the last checkout or snapshot, and untracked ones that are not ignored, inside
   * submodules too. With `wholeFolders`, a folder that holds no tracked file is one entry, which ends in `/`.
   */
  async status(options: { wholeFolders: boolean }): Promise<{ modified: string[]; untracked: string[] }> {
    const { git, checkout } = this.#current;
    const folders = options.wholeFolders ? ["--directory", "--no-empty-directory"] : [];
    const flags = ["--modified", "--others", "--exclude-standard", ...folders, ...excludeFlags(checkout.uncommitted)];
    const modified: string[] = [];
    const untracked: string[] = [];
    for (const line of await git.list(["ls-files", "-z", "-t", ...flags])) {
      const list = line.startsWith("?") ? untracked : modified;
      list.push(line.slice("? ".length));
    }
    for (const { path: folder, worktree } of this.#submodules.filled) {
      const inner = await worktree.status(options);
      for (const path of inner.modified) modified.push(`${folder}/${path}`);
      for (const path of inner.untracked) untracked.push(`${folder}/${path}`);
    }
    const isCommittable = (path: string): boolean => !inScope(checkout.uncommitted, path);
    return { modified: modified.filter(isCommittable), untracked: untracked.filter(isCommittable) };
  }

  /** Whether a file at this path would stay out of every snapshot, since it is ignored, kept or copied in. */
  async neverCommits(path: string): Promise<boolean> {
    const { git, checkout } = this.#current;
    if (inScope(checkout.uncommitted, path)) return true;
    const input = encodeList([`./${path}`]);
    return (await git.run(["check-ignore", "-z", "--stdin"], { input, answers: [1] })).bytes.length > 0;
  }

  /** Writes these tracked files anew, as they were at the last checkout or snapshot. */
  async restore(paths: readonly string[]): Promise<void> {
    const { git, lfs } = this.#current;
    let own = paths;
    for (const { path: folder, worktree } of this.#submodules.filled) {
      const isInside = (path: string): boolean => path.startsWith(`${folder}/`);
      await worktree.restore(own.filter(isInside).map((path) => path.slice(folder.length + 1)));
      own = own.filter((path) => !isInside(path));
    }
    await git.writeFiles(own);
    if (lfs && own.length > 0) await fillLfsFiles(git, own, lfs);
  }

  /** The files of the last checkout or snapshot, inside submodules too. */
  async trackedPaths(): Promise<string[]> {
    const paths = await this.#current.git.list(["ls-files", "-z"]);
    for (const { path: folder, worktree } of this.#submodules.filled) {
      for (const path of await worktree.trackedPaths()) paths.push(`${folder}/${path}`);
    }
    return paths;
  }

  /** What has been added since the checkout, ignored or not, and would not survive the next one. */
  async perishablePaths(): Promise<string[]> {
    const { git, checkout } = this.#current;
    const flags = ["--others", "--directory", "--no-empty-directory", ...excludeFlags(checkout.uncommitted)];
    const paths = await git.list(["ls-files", "-z", ...flags]);
    for (const { path: folder, worktree } of this.#submodules.filled) {
      for (const path of await worktree.perishablePaths()) paths.push(`${folder}/${path}`);
    }
    return paths;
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
    this.#checkedOut = null;
    this.#submodules.forget();
    await Promise.all([emptyFolder(this.dir), emptyFolder(this.stateDir)]);
  }

  get #current(): CheckedOut {
    if (this.#checkedOut === null) throw new Error(`Nothing is checked out in ${this.dir}.`);
    return this.#checkedOut;
  }

  async #add(paths: readonly string[]): Promise<HeldBack[]> {
    const { filtered, onDisk, largeFiles } = this.#current;
    for (const path of paths) addFolder(onDisk.folders, dirname(path));
    const { inLfs, heldBack } = await filtered.add(paths);
    const disk = new Disk(this.dir);
    for (const path of paths) {
      const bytes = disk.stat(path)?.size ?? 0;
      if (bytes > LARGE_FILE_BYTES && !inLfs.includes(path)) largeFiles.set(path, bytes);
      else largeFiles.delete(path);
    }
    return heldBack;
  }
}

function filterFailed({ user }: WorktreeGit): CheckoutWarning {
  const message = `A smudge filter failed, so lanes have its files as git stores them. Make it work in ${user.cwd} without a prompt.`;
  return { code: "filter.failed", message };
}

/** A submodule keeps its address, so that a task can fetch a newer commit of it. */
function originSettings(url: string): Setting[] {
  return [
    ["remote.origin.url", url],
    ["remote.origin.fetch", "+refs/heads/*:refs/remotes/origin/*"],
  ];
}
