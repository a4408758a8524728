import type { Mirror } from "./mirror.ts";

/** The texts go through standard input, where no list of processes shows them. None may hold a line break. */
const GREP = ["grep", "--fixed-strings", "--text", "-f", "-"];

/** For each blob that holds any of the texts, those that it holds. Git does the reading, so size is no concern. */
export async function searchBlobs(
  mirror: Mirror,
  blobs: readonly string[],
  texts: readonly string[],
): Promise<Map<string, Set<string>>> {
  const found = new Map<string, Set<string>>();
  if (blobs.length === 0 || texts.length === 0) return found;
  // `git grep` names only what lies in a tree, so each blob is put in one under its own id.
  const entries = [...new Set(blobs)].map((blob) => `100644 blob ${blob}\t${blob}\n`);
  const tree = (await mirror.git(["mktree"], { input: entries.join("") })).text;
  const { text } = await mirror.git([...GREP, "--only-matching", "--null", tree], {
    input: texts.join("\n"),
    answers: [1],
  });
  for (const [, blob = "", match = ""] of text.matchAll(/\w+:(\w+)\0([^\n]*)/g))
    found.set(blob, (found.get(blob) ?? new Set<string>()).add(match));
  return found;
}

/** Whether any file of these commits holds any of the texts. */
export async function anyFileHolds(
  mirror: Mirror,
  commits: readonly string[],
  texts: readonly string[],
): Promise<boolean> {
  const { code } = await mirror.git([...GREP, "--quiet", ...commits], { input: texts.join("\n"), answers: [1] });
  return code === 0;
}

/** In bytes, in the order of `blobs`. */
export async function sizesOfBlobs(mirror: Mirror, blobs: readonly string[]): Promise<number[]> {
  const input = blobs.map((blob) => `${blob}\n`).join("");
  const { text } = await mirror.git(["cat-file", "--batch-check=%(objectsize)"], { input });
  return text.split("\n").map(Number);
}
