import { mkdir, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import { isWithin } from "../plain-files.ts";
import type { Workbench } from "../workbench/workbench.ts";
import { copyRoots, findSelfReferences } from "./copy-files.ts";
import type { SetupRecord } from "./setup-cache.ts";
import { downloadRoots, filesBelow, setupFiles, type FoundFile } from "./slot-files.ts";

const bytesOf = (files: readonly FoundFile[]): number => files.reduce((sum, { bytes }) => sum + bytes, 0);

/**
 * Moves what `setup` has just made on the trusted commit out of the slot and into the cache. A move takes no time, and
 * leaves the slot no hard link into a download cache. A cache on another volume gets a copy. False, with nothing
 * moved, for a set-up that is too large.
 */
export async function storeSetup(bench: Workbench, key: string): Promise<boolean> {
  const { slot, worker, lease, assignment } = bench.lane;
  const made = await setupFiles(bench);
  const downloads = downloadRoots(slot.dir);
  const further = downloads.filter((path) => !made.roots.some((root) => isWithin(root, path)));
  const bytes = bytesOf(made.files) + bytesOf(await filesBelow(slot.dir, further));
  if (bytes > worker.setups.mostBytes) return false;

  // Other lanes are waiting, and need none of the further downloads. Those are searched by the lane that copies them.
  const selfReferences = await findSelfReferences(slot.dir, made, slot.dir, lease.signal);
  const record = { ...blankRecord(bench), roots: made.roots, downloads, selfReferences, bytes };
  const paths = made.files.map(({ path, kind }) => (kind === "folder" ? `${path}/` : path));
  await worker.setups.store(worker.setups.dirOf(assignment.repo, key), { record, paths }, async (draft) => {
    const roots = [...made.roots, ...further];
    if (!worker.settings.areSetupsBesideSlots) return copyRoots(slot.dir, draft, roots, lease.signal);
    for (const root of roots) {
      await mkdir(dirname(join(draft, root)), { recursive: true });
      await rename(join(slot.dir, root), join(draft, root));
    }
  });
  return true;
}

/** For a set-up that each slot has to run for itself. It leaves the slot as it is. */
export async function storeDownloads(bench: Workbench, key: string, whyUnshared: string): Promise<void> {
  const { slot, worker, lease, assignment } = bench.lane;
  const roots = downloadRoots(slot.dir);
  const files = await filesBelow(slot.dir, roots);
  const record: SetupRecord = { ...blankRecord(bench), whyUnshared };
  // A file that had several links in the slot may have fewer in the copy, so it counts in full.
  const bytes = files.reduce((sum, { bytes: share, links }) => sum + share * links, 0);
  if (bytes <= worker.setups.mostBytes) Object.assign(record, { downloads: roots, bytes });
  await worker.setups.store(worker.setups.dirOf(assignment.repo, key), { record, paths: [] }, (draft) =>
    copyRoots(slot.dir, draft, record.downloads, lease.signal),
  );
}

function blankRecord({ lane, trusted }: Workbench): SetupRecord {
  const selfReferences = { files: [], links: [] };
  return {
    origin: lane.slot.dir,
    commit: trusted,
    whyUnshared: null,
    roots: [],
    downloads: [],
    selfReferences,
    bytes: 0,
  };
}
