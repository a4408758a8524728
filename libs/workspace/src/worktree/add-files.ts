import { deletionOf, listFiles } from "../changes.ts";
import { isRefusal } from "../git-refusal.ts";
import type { Setting } from "../remote/users-checkout.ts";
import type { WorktreeGit } from "./worktree-git.ts";

/** Git's words when it is the file that is at fault, each with the reason for holding that file back. */
const FILE_FAULTS: [words: RegExp, reason: string][] = [
  [
    /BOM is (required|prohibited)|failed to encode|and back is not the same/,
    "is not in the working-tree-encoding that .gitattributes gives it. Save it in that encoding",
  ],
  [/open\(.*\): Permission denied/, "cannot be read. Make it readable, or remove it"],
];

/** Adds the files to the index, and returns the reason for each that git cannot take. One of them stops a whole call. */
export async function addFiles(git: WorktreeGit, paths: readonly string[]): Promise<[path: string, reason: string][]> {
  const settings: Setting[] = git.usesLfs ? [["filter.lfs.required", "true"]] : [];
  try {
    await git.add(paths, settings);
    return [];
  } catch (error) {
    const reason = FILE_FAULTS.find(([words]) => isRefusal(error) && words.test(error.message))?.[1];
    if (reason === undefined) throw error;
    if (paths.length === 1) return paths.map((path) => [path, reason]);
    const half = Math.ceil(paths.length / 2);
    return [...(await addFiles(git, paths.slice(0, half))), ...(await addFiles(git, paths.slice(half)))];
  }
}

/** Gives these paths the entries that they have in `commit`, or none. The files on disk stay as they are. */
export async function resetEntries(git: WorktreeGit, commit: string, paths: readonly string[]): Promise<void> {
  if (paths.length === 0) return;
  const entries = new Map((await listFiles(git.mirror, commit)).map((entry) => [entry.path, entry]));
  await git.setEntries([...new Set(paths)].map((path) => entries.get(path) ?? deletionOf(path)));
}
