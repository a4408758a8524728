import { existsSync } from "node:fs";
import { filtersOf } from "../attributes.ts";
import { lfsStoreOf, objectFile, pointedAt, POINTER_LIMIT_BYTES } from "../lfs/objects.ts";
import { downloadLfs } from "../lfs/transfer.ts";
import { printablePath } from "../path-bytes.ts";
import { Disk } from "./disk.ts";
import type { CheckoutWarning } from "./findings.ts";
import type { WorktreeGit } from "./worktree-git.ts";

/** Makes git use git-lfs in this worktree from now on. False when it is not installed. */
export async function enableLfs(git: WorktreeGit): Promise<boolean> {
  git.usesLfs ||= (await git.mirror.git(["lfs", "version"], { answers: [1] })).code === 0;
  return git.usesLfs;
}

/** The object that the file stands for, if it is a pointer. */
async function objectBehind(disk: Disk, path: string): Promise<string | undefined> {
  const stats = disk.stat(path);
  if (!stats?.isFile() || stats.size >= POINTER_LIMIT_BYTES) return undefined;
  return pointedAt((await disk.read(path)).toString())[0];
}

export async function isPointerFile(disk: Disk, path: string): Promise<boolean> {
  return (await objectBehind(disk, path)) !== undefined;
}

export interface LfsSource {
  commit: string;
  /** The commit whose `.lfsconfig` counts. */
  trusted: string | null;
}

/** Replaces the pointers among `paths` with their content. A file that an earlier lane has filled in costs nothing. */
export async function fillLfsFiles(
  git: WorktreeGit,
  paths: readonly string[],
  { commit, trusted }: LfsSource,
): Promise<CheckoutWarning[]> {
  const { mirror } = git;
  const isInstalled = await enableLfs(git);
  const disk = new Disk(git.dir);
  const pointers: { path: string; oid: string }[] = [];
  for (const [path, filter] of await filtersOf(mirror, git.dir, paths)) {
    const oid = filter === "lfs" ? await objectBehind(disk, path) : undefined;
    if (oid !== undefined) pointers.push({ path, oid });
  }
  if (pointers.length === 0) return [];
  if (!isInstalled) return [missingContent(pointers, "Install git-lfs on the workers.")];

  const why = await downloadLfs(mirror, commit, { oids: pointers.map(({ oid }) => oid), trusted });
  const isHere = ({ oid }: { oid: string }): boolean => existsSync(objectFile(lfsStoreOf(mirror), oid));
  const fillable = pointers.filter(isHere).map(({ path }) => path);
  // Git does not write a file that it takes to be up to date.
  for (const path of fillable) await disk.remove(path);
  await git.writeFiles(fillable, [["filter.lfs.process", "git-lfs filter-process"]]);

  const missing = pointers.filter((pointer) => !isHere(pointer));
  // Without a reason, the user's `lfs.fetchexclude` has left them out.
  return missing.length === 0 || why === null ? [] : [missingContent(missing, why)];
}

function missingContent(pointers: readonly { path: string }[], why: string): CheckoutWarning {
  const more = pointers.length > 1 ? ` and ${pointers.length - 1} more` : "";
  const names = printablePath(pointers[0]?.path ?? "") + more;
  return { code: "lfs.missing", message: `Lanes have only the Git LFS pointer of ${names}. ${why}` };
}
