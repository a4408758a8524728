import { existsSync } from "node:fs";
import { join } from "node:path";
import { digestOf } from "@laneway/domain";
import { Attributes } from "../attributes.ts";
import type { ChangedPath } from "../changes.ts";
import { emptyFolder, removeTree } from "../remove-tree.ts";
import { Disk } from "./disk.ts";
import { excludeFlags } from "./ignore-patterns.ts";
import type { IndexListing } from "./index-listing.ts";
import { filterCommands, lineEndSettings, type WorktreeGit } from "./worktree-git.ts";

/** What the next reset has to know of the files, because git does not. */
export interface FilesOnDisk {
  /** Every folder that has held a tracked file. */
  folders: Set<string>;
  submodules: readonly ChangedPath[];
  /** Stands for all that decides how a stored file is written to disk. Null if a smudge filter has failed. */
  conversion: string | null;
}

export interface Reset {
  /** False when it had to start from an empty folder, so that nothing survived. */
  warm: boolean;
  index: IndexListing;
  attributes: Attributes;
  onDisk: FilesOnDisk;
}

/** Leaves the commit's files and the survivors. What is inside submodules stays as it is, and LFS files may be pointers. */
export async function resetFiles(
  git: WorktreeGit,
  last: FilesOnDisk | null,
  { commit, survivors }: { commit: string; survivors: readonly string[] },
): Promise<Reset> {
  let written = last && existsSync(git.index) ? await resetWarm(git, last, commit, survivors) : null;
  const warm = written !== null;
  if (written === null) {
    await Promise.all([emptyFolder(git.dir), emptyFolder(git.stateDir)]);
    written = await writeFiles(git, commit);
  }
  const index = await git.listIndex();
  const submodules = index.submodules();
  const attributes = await Attributes.among(git.mirror, index.attributeFiles());
  const conversion = digestOf([attributes.text, lineEndSettings(git.user), filterCommands(git.user)]);

  // Git empties no folder that used to be a submodule, and rewrites no file just because its attributes have changed.
  const former = last?.submodules.filter(({ path }) => !submodules.some((each) => each.path === path)) ?? [];
  if (warm && (former.length > 0 || conversion !== last?.conversion)) {
    const disk = new Disk(git.dir);
    for (const { path } of former) await disk.remove(path);
    await removeTree(git.index);
    written = await writeFiles(git, commit);
  }
  const folders = index.folders();
  const onDisk = { folders, submodules, conversion: written === "converted" ? conversion : null };
  return { warm, index, attributes, onDisk };
}

type Written = "converted" | "a filter failed";

/** Null if the last lane has left something that cannot be undone this way. */
async function resetWarm(
  git: WorktreeGit,
  { folders }: FilesOnDisk,
  commit: string,
  survivors: readonly string[],
): Promise<Written | null> {
  try {
    // `git clean` leaves any `.git` in a folder that holds tracked files.
    const disk = new Disk(git.dir);
    for (const folder of folders) {
      if (disk.hasEntry(folder, ".git")) await disk.remove(join(folder, ".git"));
    }
    // Cleaning comes first, so that no left-over .gitattributes bears on the checkout.
    await git.run(["clean", "--quiet", "-ffdx", ...excludeFlags(survivors)]);
    return await writeFiles(git, commit);
  } catch {
    return null;
  }
}

/** When a smudge filter fails, git writes the file as it is stored, and goes on. */
async function writeFiles(git: WorktreeGit, commit: string): Promise<Written> {
  const { stderr } = await git.run(["read-tree", "-u", "--reset", commit]);
  return stderr.includes("external filter") ? "a filter failed" : "converted";
}
