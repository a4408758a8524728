import {
  foldCase,
  patternCovers,
  patternCoversFiles,
  patternMatches,
  patternOf,
  patternsMeet,
  plainEntries,
} from "./pattern.ts";

function foldedEntries(scope: readonly string[]): string[] {
  return plainEntries(scope).map(foldCase);
}

/** Whether a task with this scope may change the file at `path`. Letter case counts. */
export function inScope(scope: readonly string[], path: string): boolean {
  const names = path.normalize("NFC").split("/");
  return plainEntries(scope).some((entry) => patternMatches(patternOf(entry), names));
}

/** Whether some path is in both scopes. Letter case is ignored, as the file systems of macOS and Windows ignore it. */
export function scopesOverlap(a: readonly string[], b: readonly string[]): boolean {
  const others = foldedEntries(b).map(patternOf);
  return foldedEntries(a)
    .map(patternOf)
    .some((pattern) => others.some((other) => patternsMeet(pattern, other)));
}

/**
 * Whether every path in `inner` is in `outer`. Letter case counts. It is never true wrongly, but is false for an
 * entry that only several entries of `outer` cover together.
 *
 * `src/*.ts` does not strictly cover `src/a.ts`, which could be a folder. `extensionMeansFile` rules that out.
 */
export function scopeCovers(
  outer: readonly string[],
  inner: readonly string[],
  { extensionMeansFile = false } = {},
): boolean {
  const covered = extensionMeansFile ? patternCoversFiles : patternCovers;
  const covers = plainEntries(outer).map(patternOf);
  return plainEntries(inner)
    .map(patternOf)
    .every((pattern) => covers.some((cover) => covered(cover, pattern)));
}

/** What a task must hold to run: its entries without braces, case-folded and distinct, less those that are shared. */
export function locksOf(scope: readonly string[], shared: readonly string[]): string[] {
  const covers = foldedEntries(shared).map(patternOf);
  return [...new Set(foldedEntries(scope))].filter((entry) => {
    const pattern = patternOf(entry);
    return !covers.some((cover) => patternCoversFiles(cover, pattern));
  });
}
