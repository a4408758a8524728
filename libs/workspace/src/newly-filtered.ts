import { join } from "node:path";
import { isAttributeFile } from "./attributes.ts";
import { changedPathsFromEach, isRegularFile, type ChangedPath } from "./changes.ts";
import { CommitRules } from "./commit-rules.ts";
import type { Mirror } from "./mirror.ts";

export interface MergedWork {
  /** The commit of a task's work. */
  work: string;
  /** The commit of the target that it has been merged with. */
  head: string;
  /** The result. */
  tree: string;
}

/** A file of a task's that a rule from the target puts under a filter which it has not been through. */
export interface NewlyFiltered extends ChangedPath {
  filter: string;
  /** The filter that it has been through instead. */
  formerFilter: string | undefined;
  /** A folder that holds the merged rules. */
  rulesDir: string;
}

/** What a merge changes on the head, and which of those files are newly filtered. Mostly that is one call of git. */
export async function examineMerge(
  mirror: Mirror,
  { work, head, tree }: MergedWork,
  scratchDir: string,
): Promise<{ changed: ChangedPath[]; newlyFiltered: NewlyFiltered[] }> {
  const sides = [await mirror.treeOf(head), await mirror.treeOf(work)];
  const [changed = [], fromTarget = []] = await changedPathsFromEach(mirror, sides, tree);
  if (!fromTarget.some(({ path }) => isAttributeFile(path))) return { changed, newlyFiltered: [] };

  const files = changed.filter(isRegularFile);
  const paths = files.map(({ path }) => path);
  const rulesDir = join(scratchDir, "merged-attributes");
  const now = await new CommitRules(mirror, tree, rulesDir).filtersOf(paths);
  const before = await new CommitRules(mirror, work, join(scratchDir, "work-attributes")).filtersOf(paths);
  const newlyFiltered = files.flatMap((file) => {
    const [filter, formerFilter] = [now.get(file.path), before.get(file.path)];
    return filter === undefined || filter === formerFilter ? [] : [{ ...file, filter, formerFilter, rulesDir }];
  });
  return { changed, newlyFiltered };
}
