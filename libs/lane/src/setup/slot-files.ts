// What a set-up leaves in a slot. Paths here are relative to the slot, so each begins with `tree/` or `home/`.

import { readlinkSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { inScope } from "@laneway/domain";
import { isBehindLink, isWithin, namesIn, statsOf } from "../plain-files.ts";
import type { Workbench } from "../workbench/workbench.ts";

const inHome = (...paths: string[]): string[] => paths.map((path) => `home/${path}`);
const inCaches = (...names: string[]): string[] =>
  names.flatMap((name) => inHome(`.cache/${name}`, `Library/Caches/${name}`));

export const PNPM_STORE = ".local/share/pnpm/store";

/** Only an install reads these, so a slot that gets a copy of a set-up does without them. */
const DOWNLOADS = [
  ...inHome(".npm/_cacache", ".npm/_logs", PNPM_STORE, "Library/pnpm/store", ".bun/install/cache"),
  ...inCaches("pnpm", "yarn", "Yarn", "pip", "uv", "pypoetry/cache", "pypoetry/artifacts", "composer", "node-gyp"),
];
/** Downloads that are used where they lie. */
const PACKAGE_STORES = inHome(
  ".npm/_npx",
  ".yarn/berry/cache",
  "go/pkg/mod",
  ".cargo/registry",
  ".cargo/git",
  ".m2/repository",
  ".gradle/caches",
  ".gradle/wrapper",
  ".nuget/packages",
);
/** Tools name what is in these after a digest of the worktree's path, and would not find it from another slot. */
const TIED_TO_PATH = [
  ...inCaches("pypoetry/virtualenvs", "bazel"),
  ...inHome(".local/share/virtualenvs", ".local/share/hatch/env", ".local/share/pdm/venvs", ".virtualenvs"),
];

/** A synchronous look at a file is several times cheaper, but other lanes and their heartbeats need their turn. */
const LOOKS_PER_TURN = 500;

export interface FoundFile {
  path: string;
  kind: "folder" | "link" | "file";
  /** Its share of the disk, which a file divides among its hard links. */
  bytes: number;
  links: number;
}

/** Everything at and below `roots`. It follows no link. */
export async function filesBelow(dir: string, roots: readonly string[]): Promise<FoundFile[]> {
  const found: FoundFile[] = [];
  const paths = [...roots];
  for (const path of paths) {
    const stats = statsOf(join(dir, path));
    if (stats === undefined) continue;
    const kind = stats.isDirectory() ? "folder" : stats.isSymbolicLink() ? "link" : "file";
    const links = kind === "file" ? stats.nlink : 1;
    found.push({ path, kind, bytes: (stats.blocks * 512) / links, links });
    if (kind === "folder") for (const name of namesIn(join(dir, path))) paths.push(`${path}/${name}`);
    if (found.length % LOOKS_PER_TURN === 0) await nextTurn();
  }
  return found;
}

/** It rests on each inode's change time, which a program cannot set. */
export async function areUnchanged(dir: string, paths: readonly string[], sinceMs: number): Promise<boolean> {
  for (const [index, path] of paths.entries()) {
    if ((statsOf(join(dir, path))?.ctimeMs ?? Infinity) > sinceMs) return false;
    if (index % LOOKS_PER_TURN === 0) await nextTurn();
  }
  return true;
}

/** The outermost files and folders of the worktree that `keep` covers, and that hold nothing tracked or copied in. */
export async function keptRoots({ lane, worktree }: Workbench): Promise<string[]> {
  const { keep, copy } = lane.assignment.settings;
  if (keep.length === 0) return [];
  const taken = new Set([...(await worktree.trackedPaths()), ...copy]);
  for (const path of taken) taken.add(dirname(path));

  const roots: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    for (const name of namesIn(join(worktree.dir, folder)).filter((each) => each !== ".git")) {
      const path = join(folder, name);
      if (!taken.has(path) && inScope(keep, path)) roots.push(`tree/${path}`);
      else if (!copy.includes(path) && statsOf(join(worktree.dir, path))?.isDirectory()) folders.push(path);
    }
    await nextTurn();
  }
  return roots;
}

/** The outermost files and folders below `folder` that hold none of `excluded`. */
function rootsAround(slotDir: string, folder: string, excluded: readonly string[]): string[] {
  return namesIn(join(slotDir, folder)).flatMap((name) => {
    const path = `${folder}/${name}`;
    if (excluded.includes(path)) return [];
    const mustSplit = excluded.some((each) => isWithin(path, each)) && statsOf(join(slotDir, path))?.isDirectory();
    return mustSplit ? rootsAround(slotDir, path, excluded) : [path];
  });
}

function foldersAmong(slotDir: string, paths: readonly string[]): string[] {
  return paths.filter((path) => statsOf(join(slotDir, path))?.isDirectory() && !isBehindLink(slotDir, path));
}

/** The folders of a home that can spare a later `setup` its downloads. None lies inside another. */
export function downloadRoots(slotDir: string): string[] {
  const excluded = foldersAmong(slotDir, [...DOWNLOADS, ...TIED_TO_PATH]);
  const otherCaches = inHome(".cache", "Library/Caches").flatMap((folder) => rootsAround(slotDir, folder, excluded));
  const ownCaches = otherCaches.filter((path) => !isBehindLink(slotDir, path));
  return [...foldersAmong(slotDir, [...DOWNLOADS, ...PACKAGE_STORES]), ...ownCaches];
}

/** A folder of the home, if there is one, that a copy of the set-up could not use. */
export function folderTiedToPath(slotDir: string): string | undefined {
  return TIED_TO_PATH.find((path) => namesIn(join(slotDir, path)).length > 0)?.replace("home/", "~/");
}

export interface SetupFiles {
  roots: string[];
  files: FoundFile[];
}

/** All that another slot needs of a set-up: the kept paths, and the home without the downloads that nothing links to. */
export async function setupFiles(bench: Workbench): Promise<SetupFiles> {
  const { dir } = bench.lane.slot;
  const downloads = foldersAmong(dir, DOWNLOADS);
  const roots = [...(await keptRoots(bench)), ...rootsAround(dir, "home", downloads)];
  const files = await filesBelow(dir, roots);
  const targets = files
    .filter(({ kind }) => kind === "link")
    .map(({ path }) => relative(dir, resolve(dir, dirname(path), readlinkSync(join(dir, path)))));
  const linked = downloads.filter((folder) => targets.some((path) => isWithin(folder, path)));
  return { roots: [...roots, ...linked], files: files.concat(await filesBelow(dir, linked)) };
}
