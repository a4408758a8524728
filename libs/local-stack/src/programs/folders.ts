import { existsSync, readdirSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";

export function pathFolders(): string[] {
  return (process.env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
}

/** The entries of `parent` whose names match, the highest version first. */
export function foldersIn(parent: string, name: RegExp): string[] {
  return (existsSync(parent) ? readdirSync(parent) : [])
    .filter((entry) => name.test(entry))
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
    .map((entry) => join(parent, entry));
}

export function isOnPath(program: string): boolean {
  return pathFolders().some((folder) => existsSync(join(folder, program)));
}
