import { lstatSync, readlinkSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";

const MAX_LINKS = 40;

export type Link = { path: string; target: string };
export type ResolvedPath = { path: string; isFolder: boolean; links: Link[] };

/** Like realpath, but also gives the links on the way. Undefined for a path that cannot be reached. */
export function resolvePath(path: string): ResolvedPath | undefined {
  const resolved: ResolvedPath = { path: "/", isFolder: true, links: [] };
  const remaining = resolve(path).split("/");
  try {
    for (let name = remaining.shift(); name !== undefined; name = remaining.shift()) {
      if (name === "") continue;
      const next = name === ".." ? dirname(resolved.path) : join(resolved.path, name);
      const stats = lstatSync(next, { throwIfNoEntry: false });
      if (!stats || resolved.links.length > MAX_LINKS) return undefined;
      if (stats.isSymbolicLink()) {
        const target = readlinkSync(next);
        resolved.links.push({ path: next, target });
        remaining.unshift(...target.split("/"));
        if (isAbsolute(target)) resolved.path = "/";
      } else {
        resolved.path = next;
        resolved.isFolder = stats.isDirectory();
      }
    }
    return resolved;
  } catch {
    return undefined;
  }
}
