import { join } from "node:path";
import { amendTree, changedPaths, type ChangedPath } from "./changes.ts";
import { isRefusal } from "./git-refusal.ts";
import type { Mirror } from "./mirror.ts";
import { examineMerge, type MergedWork, type NewlyFiltered } from "./newly-filtered.ts";
import { printablePath } from "./path-bytes.ts";
import { CleanFilters } from "./worktree/clean-filters.ts";
import { WorktreeGit } from "./worktree/worktree-git.ts";

export interface FilteredMerge {
  tree: string;
  /** Files that could not go through their filter. The tree has them as the head does. */
  dropped: NewlyFiltered[];
}

/**
 * Puts a task's files through the filters that a merge has brought them under. Once the merge is committed, nothing
 * would tell that they were stored in the clear. `trusted` gives a commit of the base branch.
 */
export async function filterMerged(
  mirror: Mirror,
  merged: MergedWork,
  { scratchDir, trusted }: { scratchDir: string; trusted: () => Promise<string> },
): Promise<FilteredMerge> {
  const { newlyFiltered } = await examineMerge(mirror, merged, scratchDir);
  // A file that belongs in LFS shows by its content whether it is there, so the review finds those.
  const files = newlyFiltered.filter(({ filter }) => filter !== "lfs");
  if (files.length === 0) return { tree: merged.tree, dropped: [] };

  const filters = new CleanFilters(
    new WorktreeGit(mirror, await mirror.user(), scratchDir, scratchDir),
    await trusted(),
  );
  const cleaned: ChangedPath[] = [];
  const dropped: NewlyFiltered[] = [];
  for (const file of files) {
    if ((await filters.unlessIdle(file.filter)) === undefined) continue;
    const blob = await cleanedBlob(mirror, filters, file);
    if (blob === null) dropped.push(file);
    else cleaned.push({ ...file, blob });
  }
  const droppedPaths = new Set(dropped.map(({ path }) => path));
  const asOnHead = (await changedPaths(mirror, merged.tree, merged.head)).filter(({ path }) => droppedPaths.has(path));
  const tree = await amendTree(mirror, merged.tree, [...cleaned, ...asOnHead], join(scratchDir, "filtered.index"));
  return { tree, dropped };
}

/** Null if the filter is missing or fails, or if the file is stored in another filter's form. */
async function cleanedBlob(mirror: Mirror, filters: CleanFilters, file: NewlyFiltered): Promise<string | null> {
  const { path, blob, filter, formerFilter, rulesDir } = file;
  const isInTheClear = (await filters.unlessIdle(formerFilter)) === undefined;
  if (!isInTheClear || !filters.isSetUp(filter) || printablePath(path) !== path) return null;
  const { bytes } = await mirror.git(["cat-file", "blob", blob]);
  try {
    return await filters.clean(filter, path, bytes, rulesDir);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return null;
  }
}
