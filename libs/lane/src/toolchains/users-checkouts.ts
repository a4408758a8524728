import { dirname, isAbsolute, join, resolve } from "node:path";
import type { Environment } from "@laneway/runtime";
import { usersCheckout, type Mirror } from "@laneway/workspace";
import { isWithin, namesIn, realPathOf, statsOf, textOf } from "../plain-files.ts";

/** The folders in which the user works on a repository. Nothing in them may reach a check. */
export class UsersCheckouts {
  private constructor(
    /** Real paths, the longest first, since one worktree may lie inside another. */
    readonly roots: readonly string[],
    /** The one that the run was started on. */
    readonly own: string | null,
  ) {}

  static find({ repo, access }: Mirror, shell: Environment, home: string): UsersCheckouts {
    const known = [usersCheckout(repo, access), cloneAround(shell.PWD, repo)].filter((root) => root !== null);
    const gitDirs = [...known.map(commonGitDir), ...(isAbsolute(repo) ? [repo] : [])];
    const roots = new Set([...known, ...gitDirs.flatMap(worktreesOf)].map(realPathOf));
    // A repository of dotfiles holds the whole home, and so every tool that the user has installed.
    const projects = [...roots].filter((root) => !isWithin(root, realPathOf(home)));
    return new UsersCheckouts(
      projects.toSorted((a, b) => b.length - a.length),
      known[0] ?? null,
    );
  }

  /** The place of `path` in the checkout that holds it, once links are followed. Null for a path outside them all. */
  placeOf(path: string): string | null {
    if (!isAbsolute(path)) return null;
    const real = realPathOf(resolve(path));
    const root = this.roots.find((each) => isWithin(each, real));
    return root === undefined ? null : real.slice(root.length + 1) || ".";
  }
}

/** The checkout that holds `folder`, if it is a clone of `repo`. Its remote may spell the address another way. */
function cloneAround(folder: string | undefined, repo: string): string | null {
  if (folder === undefined || !isAbsolute(folder)) return null;
  if (!statsOf(join(folder, ".git"))) return folder === "/" ? null : cloneAround(dirname(folder), repo);
  const ownerAndName = (address: string): string =>
    address
      .replace(/(\.git)?\/*$/, "")
      .split(/[/:]/)
      .slice(-2)
      .join("/");
  const config = textOf(join(commonGitDir(folder), "config")) ?? "";
  const remotes = [...config.matchAll(/^\s*url\s*=\s*(.+?)\s*$/gm)].map(([, url = ""]) => ownerAndName(url));
  return remotes.includes(ownerAndName(repo)) ? folder : null;
}

function commonGitDir(checkout: string): string {
  const linked = /^gitdir: (.+)$/m.exec(textOf(join(checkout, ".git")) ?? "")?.[1];
  const gitDir = resolve(checkout, linked ?? ".git");
  return resolve(gitDir, textOf(join(gitDir, "commondir"))?.trim() ?? ".");
}

function worktreesOf(gitDir: string): string[] {
  const linked = namesIn(join(gitDir, "worktrees")).flatMap((name) => {
    const record = join(gitDir, "worktrees", name);
    const dotGit = textOf(join(record, "gitdir"))?.trim();
    return dotGit ? [dirname(resolve(record, dotGit))] : [];
  });
  return gitDir.endsWith("/.git") ? [dirname(gitDir), ...linked] : linked;
}
