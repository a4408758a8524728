import { lutimes } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "@laneway/runtime";
import { changedPaths, emptyFolder, listFiles, removeTree } from "@laneway/workspace";
import { note } from "../lane.ts";
import { isBehindLink, isWithin, statsOf } from "../plain-files.ts";
import type { Workbench } from "../workbench/workbench.ts";
import { copyRoots, findSelfReferences, relocate } from "./copy-files.ts";
import type { StoredSetup } from "./setup-cache.ts";
import { filesBelow, keptRoots } from "./slot-files.ts";

/** Removes the kept paths, and all of the home. */
export async function clearSetup(bench: Workbench): Promise<void> {
  const { slot } = bench.lane;
  slot.setup = null;
  for (const root of await keptRoots(bench)) await removeTree(join(slot.dir, root));
  await emptyFolder(slot.home);
}

/** Gives the slot a copy of a stored set-up. False if that is damaged or has gone, and the slot then holds none of it. */
export async function restoreSetup(bench: Workbench, stored: StoredSetup, key: string): Promise<boolean> {
  const { slot, worker, lease } = bench.lane;
  const { setups } = worker;
  try {
    await setups.markUsed(stored);
    const paths = await setups.pathsOf(stored);
    await clearSetup(bench);
    await copyIntoSlot(bench, stored);
    // Only a look after the copy shows that nothing changed while it was made.
    if (!(await setups.isIntact(stored, paths))) throw new Error("its files have been changed");
    await touchChangedSources(bench, stored.commit);
    await slot.recordSetup(
      key,
      paths.filter((path) => !path.endsWith("/")),
    );
    return true;
  } catch (error) {
    // Half a copy must not pass for kept files in the slot's next lane.
    if (lease.signal.aborted) slot.belongTo(null);
    lease.signal.throwIfAborted();
    note(bench.lane, `the stored set-up cannot be used: ${messageOf(error)}`);
    await Promise.all([setups.remove(stored.dir), clearSetup(bench)]);
    return false;
  } finally {
    bench.tools.furnish(slot.home);
  }
}

/** Gives the home a copy of what the repository's latest stored set-up downloaded, wherever it has none of its own. */
export async function restoreDownloads(bench: Workbench): Promise<void> {
  const { slot, worker, lease, assignment } = bench.lane;
  const stored = await worker.setups.findDownloads(assignment.repo);
  if (stored === null) return;
  const roots = stored.downloads.filter((root) => isVacant(slot.dir, root));
  if (roots.length === 0) return;
  try {
    await copyRoots(stored.dir, slot.dir, roots, lease.signal);
    // The listing has the folders too, and a folder's change time shows that a file in it was added or removed.
    const files = await filesBelow(stored.dir, roots);
    const paths = files.map(({ path }) => path);
    if (!(await worker.setups.isIntact(stored, paths))) throw new Error("their files have been changed");
    const selfReferences = await findSelfReferences(slot.dir, { roots, files }, stored.origin, lease.signal);
    await relocate(selfReferences, stored.origin, slot.dir);
  } catch (error) {
    for (const root of roots) await removeTree(join(slot.dir, root));
    lease.signal.throwIfAborted();
    note(bench.lane, `the stored downloads cannot be used: ${messageOf(error)}`);
    await worker.setups.remove(stored.dir);
  }
}

/** Whether a copy can go to `root`. A lane or its commit may have made a link or a file of a folder on the way. */
function isVacant(slotDir: string, root: string): boolean {
  return !isBehindLink(slotDir, root) && !statsOf(join(slotDir, root));
}

async function copyIntoSlot({ lane }: Workbench, stored: StoredSetup): Promise<void> {
  const { slot, lease } = lane;
  const roots = stored.roots.filter((root) => isVacant(slot.dir, root));
  await copyRoots(stored.dir, slot.dir, roots, lease.signal);
  const isCopied = (path: string): boolean => roots.some((root) => isWithin(root, path));
  const { files, links } = stored.selfReferences;
  await relocate({ files: files.filter(isCopied), links: links.filter(isCopied) }, stored.origin, slot.dir);
}

/**
 * make and cargo go by the times of files. This lane may have checked its sources out before the copy was built from
 * others, and they would then take the copy's output for up to date.
 */
async function touchChangedSources({ lane: { mirror }, worktree, commit }: Workbench, builtOn: string): Promise<void> {
  if (commit === builtOn) return;
  const changed = await changedPaths(mirror, builtOn, commit).catch(() => listFiles(mirror, commit));
  const now = new Date();
  for (const { path } of changed) {
    const file = join(worktree.dir, path);
    if (statsOf(file) && !isBehindLink(worktree.dir, path)) await lutimes(file, now, now);
  }
}
