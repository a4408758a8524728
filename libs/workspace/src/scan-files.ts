import { createHash } from "node:crypto";
import { lstat, readdir } from "node:fs/promises";
import { join } from "node:path";

export interface FileScan {
  /** Changes when any of the files does. It rests on the inode's change time, which a program cannot set. */
  digest: string;
  lastChangeMs: number;
}

/** Looks at every file below `dir` that `matches`, ignored or not, and follows no link. */
export async function scanFiles(dir: string, matches: (path: string) => boolean = () => true): Promise<FileScan> {
  const hash = createHash("sha256");
  let lastChangeMs = 0;
  const folders = [""];
  for (const folder of folders) {
    const entries = await readdir(join(dir, folder), { withFileTypes: true }).catch(() => []);
    for (const entry of entries) if (entry.isDirectory()) folders.push(join(folder, entry.name));
    const paths = entries.map(({ name }) => join(folder, name)).filter(matches);
    const stats = await Promise.all(paths.map((path) => lstat(join(dir, path)).catch(() => null)));
    for (const [index, stat] of stats.entries()) {
      hash.update(`${paths[index]}\0${stat?.ino} ${stat?.size} ${stat?.ctimeMs}\0`);
      lastChangeMs = Math.max(lastChangeMs, stat?.ctimeMs ?? 0);
    }
  }
  return { digest: hash.digest("hex"), lastChangeMs };
}
