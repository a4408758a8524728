import { expandBraces } from "@laneway/domain";

/** For a plan's list of paths, such as `keep`. They are anchored at the root, and only `*` and `?` are wildcards. */
export function ignorePatterns(entries: readonly string[]): string[] {
  return entries.flatMap((entry) => expandBraces(entry)).map((entry) => `/${entry.replaceAll(/[[\]\\ ]/g, "\\$&")}`);
}

export function excludeFlags(entries: readonly string[]): string[] {
  return ignorePatterns(entries).map((pattern) => `--exclude=${pattern}`);
}
