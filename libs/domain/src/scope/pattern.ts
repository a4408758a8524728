import { expandBraces } from "./braces.ts";
import { intersect, spans } from "./wildcards.ts";

export const ANY_DEPTH = "**";

/** The segments of an entry without braces. `ANY_DEPTH` stands for any number of segments, none included. */
export type Pattern = readonly string[];

export function hasWildcard(text: string): boolean {
  return text.includes("*") || text.includes("?");
}

/**
 * An entry that ends in a plain name covers what is below that name. One that ends in a wildcard names files only:
 * otherwise "every .ts file" and "every .css file" would meet in `a.ts/b.css`, and could never run together.
 */
export function patternOf(entry: string): Pattern {
  const segments = entry.split("/").filter((segment) => segment !== "" && segment !== ".");
  if (segments.at(-1) === "*" && segments.at(-2) === ANY_DEPTH) segments.pop();
  const endsInAnyDepth = segments.at(-1) === ANY_DEPTH;
  while (segments.at(-1) === ANY_DEPTH) segments.pop();
  if (!hasWildcard(segments.at(-1) ?? "")) return [...segments, ANY_DEPTH];
  // What is inside the folders that `pkg-*` matches does not include a file named `pkg-list`.
  return endsInAnyDepth ? [...segments, "*", ANY_DEPTH] : segments;
}

/** A scope's entries without braces, in one Unicode normal form. */
export function plainEntries(scope: readonly string[]): string[] {
  return scope.flatMap((entry) => expandBraces(entry)).map((entry) => entry.normalize("NFC"));
}

/** Keeps the number of characters, so that `?` matches the same names before and after. */
export function foldCase(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  return Array.from(text, foldCharacter).join("").normalize("NFC");
}

function foldCharacter(character: string): string {
  const forms = [character.toUpperCase().toLowerCase(), character.toLowerCase()];
  return forms.find((form) => Array.from(form).length === 1) ?? character;
}

function segmentMatches(segment: string, name: string): boolean {
  if (!hasWildcard(segment)) return segment === name;
  return spans(Array.from(segment), Array.from(name), "*", (wanted, found) => wanted === "?" || wanted === found);
}

export function patternMatches(pattern: Pattern, names: readonly string[]): boolean {
  return spans(pattern, names, ANY_DEPTH, segmentMatches);
}

/** Tells most globs apart without allocating: their plain text differs, read from one end up to a wildcard. */
function differFrom(a: string, b: string, start: number, step: number): boolean {
  for (let at = start; ; at += step) {
    const left = a.at(at) ?? "*";
    const right = b.at(at) ?? "*";
    if (left === "*" || left === "?" || right === "*" || right === "?") return false;
    if (left !== right) return true;
  }
}

export function segmentsMeet(a: string, b: string): boolean {
  if (differFrom(a, b, 0, 1) || differFrom(a, b, -1, -1)) return false;
  if (!hasWildcard(a) && !hasWildcard(b)) return a === b;
  return intersect(Array.from(a), Array.from(b), "*", (left, right) => left === right || left === "?" || right === "?");
}

export function patternsMeet(a: Pattern, b: Pattern): boolean {
  return intersect(a, b, ANY_DEPTH, segmentsMeet);
}

function segmentCovers(outer: string, inner: string): boolean {
  if (inner === ANY_DEPTH) return false;
  if (!hasWildcard(outer)) return outer === inner;
  return spans(Array.from(outer), Array.from(inner), "*", (wide, narrow) =>
    wide === "?" ? narrow !== "*" : wide === narrow,
  );
}

/** A star of `inner` is covered only by a star of `outer`, which makes a true answer certain. */
export function patternCovers(outer: Pattern, inner: Pattern): boolean {
  return spans(outer, inner, ANY_DEPTH, segmentCovers);
}

/** Also true for `package.json` under `*.json`: a name that a glob picks out by its extension is taken for a file. */
export function patternCoversFiles(outer: Pattern, inner: Pattern): boolean {
  if (patternCovers(outer, inner)) return true;
  const byExtension = /\.[^*?]+$/.test(outer.at(-1) ?? "");
  return byExtension && inner.at(-1) === ANY_DEPTH && patternCovers(outer, inner.slice(0, -1));
}
