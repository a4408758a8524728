import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import { sha256 } from "@laneway/domain";
import { takeTurns } from "./git-bounds.ts";
import { git, GitError, GitInterrupted, type GitCall, type GitOutput } from "./git.ts";
import { compact, markUsed } from "./mirror-upkeep.ts";
import type { GitAccess } from "./remote/access.ts";
import { LANEWAY } from "./remote/identity.ts";
import { isMovedLaneRef, placesOf } from "./remote/lane-refs.ts";
import { remoteCall } from "./remote/users-checkout.ts";
import { removeTree } from "./remove-tree.ts";

type CallOptions = Partial<GitCall>;

const COMMITS_REMEMBERED = 10_000;
/** The first fetch of a large repository takes long. */
const FETCH_TIMEOUT_MS = 60 * 60_000;

/** A worker's bare copy of one repository: a cache, which every slot's worktree borrows its objects from. */
export class Mirror {
  /** Concurrent fetches fail on each other's locks, so writes to refs take turns. */
  readonly #inTurn = takeTurns();
  /** The trees of commits that are known to be here whole. */
  readonly #trees = new Map<string, string>();
  /** As `git init` wrote it. */
  #config: string | undefined;

  constructor(
    readonly repo: string,
    readonly dir: string,
    readonly access: GitAccess,
  ) {}

  get objectsDir(): string {
    return join(this.dir, "objects");
  }

  async create(): Promise<void> {
    if (existsSync(this.dir)) return this.#attend();
    await this.#inTurn(async () => {
      if (existsSync(this.dir)) return;
      this.#trees.clear();
      // Made aside and renamed, so that a crash never leaves half a repository.
      const draft = `${this.dir}.${process.pid}`;
      await mkdir(dirname(this.dir), { recursive: true, mode: 0o700 });
      await git(["init", "--quiet", "--bare", "--template=", draft], { env: this.access.local });
      await rename(draft, this.dir).catch(() => removeTree(draft));
    });
    this.#attend();
  }

  git(args: readonly string[], { env, ...options }: CallOptions = {}): Promise<GitOutput> {
    return this.#run(args, { cwd: this.dir, ...options, env: { ...this.access.local, GIT_DIR: this.dir, ...env } });
  }

  /** With the credentials and the user's configuration. */
  async gitRemote(args: readonly string[], options: CallOptions = {}): Promise<GitOutput> {
    const { env, cwd = this.dir } = await remoteCall(this.repo, this.access);
    return this.#run(args, { cwd, ...options, env: { ...env, GIT_DIR: this.dir } });
  }

  /** Makes sure that the commit is here. Only if it is not, the remote's `refs` are fetched, one by one until it is. */
  async obtain(commit: string, refs: readonly (string | null)[]): Promise<void> {
    if (this.#trees.has(commit)) return;
    await this.#inTurn(async () => {
      let trouble: unknown = new GitError(`${this.repo} no longer holds commit ${commit}.`);
      if (this.#trees.has(commit)) return;
      if (await this.#holds(commit)) return this.#spare(commit);
      for (const ref of refs.flatMap((each) => (each === null ? [] : placesOf(this.access, each)))) {
        await this.#fetch(ref).catch((error: unknown) => (trouble = error));
        if (trouble instanceof GitInterrupted) break;
        if (await this.#holds(commit)) return;
      }
      throw trouble;
    });
  }

  async treeOf(commit: string): Promise<string> {
    return this.#trees.get(commit) ?? (await this.git(["rev-parse", "--verify", `${commit}^{tree}`])).text;
  }

  async commit(tree: string, parents: readonly string[], message: string, { name, email } = LANEWAY): Promise<string> {
    const env = {
      GIT_AUTHOR_NAME: name,
      GIT_AUTHOR_EMAIL: email,
      GIT_COMMITTER_NAME: name,
      GIT_COMMITTER_EMAIL: email,
    };
    const { text } = await this.git(["commit-tree", tree, ...parents.flatMap((parent) => ["-p", parent])], {
      env,
      input: message,
    });
    this.#remember(text, tree);
    return text;
  }

  /** False also when `ancestor` is not here: a commit that is here has all of its ancestors here. */
  async isAncestor(ancestor: string, commit: string): Promise<boolean> {
    if (ancestor === commit) return true;
    const { code, stderr } = await this.git(["merge-base", "--is-ancestor", ancestor, commit], { answers: [1, 128] });
    if (code === 128 && !stderr.includes(`Not a valid commit name ${ancestor}`))
      throw new GitError(`git merge-base failed: ${stderr}`);
    return code === 0;
  }

  async mergeBase(a: string, b: string): Promise<string> {
    return (await this.git(["merge-base", a, b])).text;
  }

  /** One of the mirror's own refs. */
  async readRef(ref: string): Promise<string | null> {
    return (await this.git(["rev-parse", "--verify", "--quiet", ref], { answers: [1] })).text || null;
  }

  async writeRef(ref: string, commit: string | null): Promise<void> {
    await this.#inTurn(() => this.git(commit === null ? ["update-ref", "-d", ref] : ["update-ref", ref, commit]));
  }

  /** Safe while lanes are at work: it drops only old objects, and `obtain` renews those that a lane asks for. */
  compact(signal: AbortSignal): Promise<void> {
    return this.#inTurn(() => {
      this.#trees.clear();
      return compact(this, signal);
    });
  }

  async #run(args: readonly string[], call: GitCall): Promise<GitOutput> {
    try {
      this.#restoreConfig();
      return await git(args, call);
    } catch (error) {
      // Objects may have gone missing, and then the next lane has to fetch them again.
      this.#trees.clear();
      throw error;
    }
  }

  #attend(): void {
    markUsed(this.dir);
    this.#config ??= this.#readConfig();
  }

  #readConfig(): string | undefined {
    const file = join(this.dir, "config");
    return existsSync(file) ? readFileSync(file, "utf8") : undefined;
  }

  /** Without a sandbox a lane can write here, and git would run the commands that it has configured. */
  #restoreConfig(): void {
    if (this.#config === undefined || this.#readConfig() === this.#config || !existsSync(this.dir)) return;
    rmSync(join(this.dir, "config"), { force: true });
    writeFileSync(join(this.dir, "config"), this.#config);
  }

  /** `gc` spares whatever a recent object leads to, so a new child keeps an old commit that no ref names. */
  async #spare(commit: string): Promise<void> {
    await this.commit(await this.treeOf(commit), [commit], "In use");
  }

  /** A fetch that was cut short can leave a commit without its files, so this follows every link. */
  async #holds(commit: string): Promise<boolean> {
    if (this.#trees.has(commit)) return true;
    const { code } = await this.git(["rev-list", "--quiet", "--objects", commit, "--not", "--branches"], {
      answers: [1, 128],
    });
    if (code === 0) this.#remember(commit, await this.treeOf(commit));
    return code === 0;
  }

  /** Branches are kept, so that the next fetch is small. Lane refs are not: `gc` spares new objects for two weeks. */
  async #fetch(ref: string): Promise<void> {
    // Under a digest, `a` and `a/b` cannot clash when the remote has had both.
    const isBranch = ref.startsWith("refs/heads/") && !isMovedLaneRef(this.access, ref);
    const refspec = isBranch ? `+${ref}:refs/heads/${sha256(ref)}` : ref;
    const flags = [
      "--quiet",
      "--no-tags",
      "--no-prune",
      "--no-write-fetch-head",
      "--no-recurse-submodules",
      "--update-shallow",
    ];
    await this.gitRemote(["fetch", ...flags, "--", this.repo, refspec], { timeoutMs: FETCH_TIMEOUT_MS });
  }

  #remember(commit: string, tree: string): void {
    if (this.#trees.size >= COMMITS_REMEMBERED) this.#trees.clear();
    this.#trees.set(commit, tree);
  }
}
