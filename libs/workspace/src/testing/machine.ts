import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { Mirrors } from "../mirrors.ts";
import { gitAccessOf } from "../remote/access.ts";
import { removeTree } from "../remove-tree.ts";
import { Worktree, type Checkout } from "../worktree/worktree.ts";

export const HAS_LFS = spawnSync("git", ["lfs", "version"]).status === 0;

const SHELL_HELPERS = `
set -e
new() { git init -q -b main "$1"; cd "$1"; }
commit() { git add -A; git commit -qm "\${1:-Change}"; }
`;

/** A scratch folder with a user, their repositories and a worker's cache in it. */
export class Machine {
  readonly dir = realpathSync(mkdtempSync(join(tmpdir(), "laneway machine-")));
  readonly #env = { PATH: process.env.PATH, HOME: join(this.dir, "home"), GIT_CONFIG_NOSYSTEM: "1" };
  readonly mirrors = new Mirrors(join(this.dir, "mirrors"), gitAccessOf(this.#env));

  constructor() {
    onTestFinished(() => removeTree(this.dir));
    mkdirSync(this.#env.HOME);
    this.sh(".", "git config --global user.name Test; git config --global user.email test@example.com");
    this.sh(".", "git config --global protocol.file.allow always");
  }

  /** Runs shell as the user. `new NAME` makes a repository and enters it, and `commit` commits everything. */
  sh(folder: string, script: string): string {
    return this.#run(folder, script, this.#env);
  }

  /** Runs shell in the worktree, with none of the user's settings. */
  inLane(script: string): string {
    return this.#run("tree", script, { ...this.#env, HOME: this.dir });
  }

  async worktreeOf(repo: string): Promise<Worktree> {
    return new Worktree(join(this.dir, "tree"), await this.mirrors.open(join(this.dir, repo)));
  }

  /** Checks out the head of the repository's `main`, as a lane of a task without earlier work does. */
  async checkOut(worktree: Worktree, fields: Partial<Checkout> = {}): Promise<boolean> {
    const commit = this.#run(".", 'git -C "$REPO" rev-parse main', { ...this.#env, REPO: worktree.mirror.repo });
    await worktree.mirror.obtain(commit, ["refs/heads/main"]);
    const place = { kind: "lane", baseBranch: "main", target: { branch: "laneway/work", head: commit } } as const;
    return worktree.checkOut({ run: commit, commit, base: commit, survivors: [], uncommitted: [], place, ...fields });
  }

  async open(repo: string): Promise<Worktree> {
    const worktree = await this.worktreeOf(repo);
    await this.checkOut(worktree);
    return worktree;
  }

  #run(folder: string, script: string, env: NodeJS.ProcessEnv): string {
    const options = { cwd: join(this.dir, folder), env, encoding: "utf8", stdio: "pipe" } as const;
    return execFileSync("sh", ["-c", SHELL_HELPERS + script], options).trimEnd();
  }
}

export async function storedText({ mirror }: Worktree, tree: string, path: string): Promise<string | null> {
  const { code, text } = await mirror.git(["cat-file", "blob", `${tree}:${path}`], { answers: [128] });
  return code === 0 ? text : null;
}
