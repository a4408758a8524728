import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const TARGET = "laneway/work";

const GIT_ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

export function git(cwd: string, ...args: string[]) {
  return execFileSync("git", args, {
    cwd,
    env: GIT_ENV,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 2 ** 28,
  }).trimEnd();
}

/** Null deletes a file. */
export type Files = Record<string, string | null>;

/** A bare remote, and a person's clone of it. */
export class Repository {
  readonly url: string;
  readonly clone: string;

  constructor(dir: string, files: Files = { "README.md": "A sample\n" }) {
    this.url = join(dir, "remote.git");
    this.clone = join(dir, "clone");
    git(dir, "init", "--quiet", "--bare", "--initial-branch=main", this.url);
    this.git("config", "core.logAllRefUpdates", "always");
    git(dir, "init", "--quiet", "--initial-branch=main", this.clone);
    git(this.clone, "remote", "add", "origin", this.url);
    this.#commit("main", files);
  }

  git(...args: string[]) {
    return git(this.url, ...args);
  }

  /** A person pushes a commit on top of the branch. */
  push(branch: string, files: Files) {
    git(this.clone, "fetch", "--quiet", "origin", branch);
    git(this.clone, "checkout", "--quiet", "--detach", "FETCH_HEAD");
    return this.#commit(branch, files);
  }

  /** Null when the commit has no such file. */
  read(path: string, commit: string | null = TARGET) {
    const exists = this.git("ls-tree", "--name-only", commit!, "--", path) !== "";
    return exists ? this.git("cat-file", "blob", `${commit}:${path}`) : null;
  }

  files(commit = TARGET) {
    return this.git("ls-tree", "-r", "-z", "--name-only", commit).split("\0").filter(Boolean);
  }

  /** The tasks on the branch, oldest first. */
  landed(branch = TARGET) {
    if (this.git("branch", "--list", branch) === "") return [];
    return this.git("log", "--reverse", "--format=%(trailers:key=Laneway-Task,valueonly)", branch)
      .split("\n")
      .filter(Boolean);
  }

  /** Every commit that the branch has ever pointed at, oldest first. */
  heads(branch = TARGET) {
    return this.git("reflog", "show", "--format=%H", branch).split("\n").toReversed();
  }

  laneRefs() {
    return this.git("for-each-ref", "--format=%(refname)", "refs/laneway").split("\n").filter(Boolean);
  }

  /** Null removes the hook. */
  hook(name: string, shell: string | null) {
    const file = join(this.url, "hooks", name);
    if (shell === null) rmSync(file);
    else writeFileSync(file, `#!/bin/sh\n${shell}\n`, { mode: 0o755 });
  }

  #commit(branch: string, files: Files) {
    for (const [name, text] of Object.entries(files)) {
      const file = join(this.clone, name);
      mkdirSync(dirname(file), { recursive: true });
      if (text === null) rmSync(file);
      else writeFileSync(file, text);
    }
    git(this.clone, "add", "--all", "--force");
    git(this.clone, "commit", "--quiet", "--allow-empty", "--message=A person's commit");
    git(this.clone, "push", "--quiet", "origin", `HEAD:refs/heads/${branch}`);
    return git(this.clone, "rev-parse", "HEAD");
  }
}
