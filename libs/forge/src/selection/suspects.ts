import type { Forge, Issue, MergedChange } from "../forge.ts";

const CLAIM = /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+#(\d+)\b/gi;
/** A path with a folder and an extension, or a file's name in backticks. */
const PATH = /(?<![\w./:@-])(?:\.\/)?((?:[\w.-]+\/)+[\w-][\w.-]*\.[a-z]\w{0,7})\b|`([\w-][\w.-]*\.[a-z]\w{0,7})`/gi;
const MOST_PATHS = 10;

export function namedPaths({ title, body }: Pick<Issue, "title" | "body">): string[] {
  const paths = [...`${title}\n${body}`.matchAll(PATH)].map(([, nested, plain]) => nested ?? plain ?? "");
  return [...new Set(paths)].filter((path) => !path.split("/").some((part) => /^\.+$/.test(part)));
}

export function claimants(issue: number, merged: readonly MergedChange[]): number[] {
  const claims = (text: string): boolean => [...text.matchAll(CLAIM)].some(([, number]) => Number(number) === issue);
  return merged.filter(({ text }) => claims(text)).map(({ number }) => number);
}

/** The grounds on which each issue may be fixed already. They are a reason to look, and prove nothing. */
export async function findSuspects(
  forge: Pick<Forge, "mergedChanges" | "wasRemoved">,
  issues: readonly Issue[],
  base: string,
): Promise<Map<number, string>> {
  const merged = await forge.mergedChanges();
  const suspects = new Map<number, string>();
  for (const issue of issues) {
    const grounds = claimants(issue.number, merged).map((pull) => `The merged pull request #${pull} claims to fix it.`);
    const paths = namedPaths(issue);
    let areGone = paths.length > 0 && paths.length <= MOST_PATHS;
    for (const path of paths) areGone &&= await forge.wasRemoved(path, base);
    if (areGone) grounds.push(`The files that it names are gone from ${base}: ${paths.join(", ")}.`);
    if (grounds.length > 0) suspects.set(issue.number, grounds.join(" "));
  }
  return suspects;
}
