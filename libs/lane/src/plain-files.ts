import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
  type Stats,
} from "node:fs";
import { dirname, join } from "node:path";

/** For looking at files that need not be there, or may be closed to this user. */
function orElse<Value>(fallback: Value, look: () => Value): Value {
  try {
    return look();
  } catch {
    return fallback;
  }
}

export const textOf = (file: string): string | null => orElse(null, () => readFileSync(file, "utf8"));
export const namesIn = (folder: string): string[] => orElse([], () => readdirSync(folder));
export const realPathOf = (path: string): string => orElse(path, () => realpathSync.native(path));
/** It follows no link at the end of the path. */
export const statsOf = (path: string): Stats | undefined =>
  orElse(undefined, () => lstatSync(path, { throwIfNoEntry: false }));

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}

/** Whether a link lies on the way from `root`, a real path, to `path` below it. A lane's program may have left one. */
export function isBehindLink(root: string, path: string): boolean {
  for (let folder = dirname(path); folder !== "."; folder = dirname(folder)) {
    const stats = statsOf(join(root, folder));
    if (stats && !stats.isDirectory()) return true;
  }
  return false;
}

/** Makes the folders that lead to `path` below `root`, and returns its full path. A link on the way is removed. */
export function makeWayTo(root: string, path: string): string {
  let reached = root;
  for (const name of path.split("/").slice(0, -1)) {
    reached = join(reached, name);
    if (statsOf(reached)?.isDirectory()) continue;
    rmSync(reached, { force: true });
    mkdirSync(reached);
  }
  return join(root, path);
}

/** Replaces whatever is there, and never writes through a link. */
export function writeBelow(root: string, path: string, content: string | Buffer): void {
  const file = makeWayTo(root, path);
  rmSync(file, { force: true, recursive: true });
  writeFileSync(file, content, { mode: 0o600, flag: "wx" });
}
