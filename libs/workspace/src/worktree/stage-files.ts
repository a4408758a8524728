import { deletionOf, listFiles, type ChangedPath } from "../changes.ts";
import { mergedCommits } from "../merge.ts";
import { Disk } from "./disk.ts";
import type { WorktreeGit } from "./worktree-git.ts";

export interface Staging {
  git: WorktreeGit;
  /** The commit that was checked out. */
  commit: string;
  /** Its files stay tracked, even if they are ignored. */
  base: string;
  /** The index holds exactly the base. */
  isAtBase: boolean;
  /** Arguments of `ls-files`, and the same as a test, for what is never committed. */
  excludes: readonly string[];
  isIgnored(path: string): boolean;
  /** Paths of submodules, whose folders are dealt with elsewhere. */
  submodules: ReadonlySet<string>;
  /** Puts the files in the index. */
  add(paths: readonly string[]): Promise<void>;
  /** Is told of the files that have been taken out of the index. */
  onRemoved(paths: readonly string[]): void;
}

const EMPTY_BLOB = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391";

/**
 * Brings the index in line with the files. False if it was at the base, and still is.
 *
 * `git add -A` will not do. It fails on a nested repository or records it as a submodule, losing its files, and it
 * runs `git status` inside submodules, under configuration that the agent has written.
 */
export async function stageFiles(staging: Staging): Promise<boolean> {
  const hasStaged = await stageChanges(staging);
  // Whatever has been added just now is not ignored.
  if (staging.isAtBase) return hasStaged;
  const ignored = await staging.git.list(["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"]);
  if (ignored.length > 0) await untrackAdded(staging, new Set(ignored));
  return true;
}

/** A checkpoint may have caught build output before the agent added it to `.gitignore`. */
async function untrackAdded(staging: Staging, ignored: ReadonlySet<string>): Promise<void> {
  const { git, base } = staging;
  const added = await git.list(["diff-index", "--cached", "-z", "--name-only", "--diff-filter=A", base]);
  const addedAndIgnored = added.filter((path) => ignored.has(path));
  if (addedAndIgnored.length === 0) return;
  const merged = await filesOfMergedBranch(staging);
  await git.setEntries(addedAndIgnored.filter((path) => !merged.has(path)).map(deletionOf));
}

/** A merge of the base branch brings files that the target lacks. People have committed those, ignored or not. */
async function filesOfMergedBranch({ git: { mirror }, base, commit }: Staging): Promise<Set<string>> {
  const [merged] = await mergedCommits(mirror, base, commit);
  if (merged === undefined || (await mirror.isAncestor(merged, base))) return new Set();
  return new Set((await listFiles(mirror, merged)).map(({ path }) => path));
}

/** Git lists a folder that has replaced a file, or is a repository, without its files. Each new one needs another pass. */
async function stageChanges(staging: Staging): Promise<boolean> {
  const folders = new Set<string>();
  let hasStaged = false;
  for (;;) {
    const foldersBefore = folders.size;
    if (await stageOnce(staging, folders)) hasStaged = true;
    if (folders.size === foldersBefore) return hasStaged;
  }
}

async function stageOnce(staging: Staging, folders: Set<string>): Promise<boolean> {
  const { git, excludes, submodules } = staging;
  const changed = await git.list(["ls-files", "-z", "--modified", "--others", "--exclude-standard", ...excludes]);
  const listed = changed.filter((path) => !staging.isIgnored(path));

  const disk = new Disk(git.dir);
  const placeholders: ChangedPath[] = [];
  const present: string[] = [];
  const gone: string[] = [];
  for (const path of listed) {
    if (path.endsWith("/")) {
      // Git looks inside a nested repository once the index has an entry there. The next pass finds that one gone.
      if (!folders.has(path))
        placeholders.push({ mode: "100644", blob: EMPTY_BLOB, path: `${path}.laneway-placeholder` });
      folders.add(path);
      continue;
    }
    const stats = disk.stat(path);
    if (stats?.isDirectory()) {
      if (submodules.has(path)) continue;
      folders.add(path);
    }
    // A path that has become a folder, a pipe or a socket is gone as far as git is concerned.
    if (stats?.isFile() || stats?.isSymbolicLink()) present.push(path);
    else gone.push(path);
  }
  await git.setEntries([...gone.map(deletionOf), ...placeholders]);
  staging.onRemoved(gone);
  await staging.add(present);
  return listed.length > 0;
}
