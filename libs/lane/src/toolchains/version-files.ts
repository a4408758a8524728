import { rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { textOf } from "../plain-files.ts";

/** Version managers look for these in the current folder, and then in each folder above it. */
export const VERSION_FILES = [
  ".nvmrc",
  ".node-version",
  ".python-version",
  ".ruby-version",
  ".tool-versions",
  "rust-toolchain",
  "rust-toolchain.toml",
];

/** The files that choose the versions in the user's checkout, which may be ignored or lie above it. By name. */
export function versionFilesFor(checkout: string): Map<string, string> {
  const found = new Map<string, string>();
  for (let folder = checkout; folder !== dirname(folder); folder = dirname(folder)) {
    for (const name of VERSION_FILES.filter((each) => !found.has(each))) {
      const text = textOf(join(folder, name));
      if (text !== null) found.set(name, text);
    }
  }
  return found;
}

/** Puts them just above a lane's worktree, where they count unless the commit has its own. */
export function placeVersionFiles(files: ReadonlyMap<string, string>, slotDir: string): void {
  for (const name of VERSION_FILES) {
    const text = files.get(name);
    if (text === undefined) rmSync(join(slotDir, name), { force: true });
    else writeFileSync(join(slotDir, name), text);
  }
}
