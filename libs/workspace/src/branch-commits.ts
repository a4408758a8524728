import type { Mirror } from "./mirror.ts";
import { decodeList } from "./path-bytes.ts";

/** The commits that `head` holds and none of the `others` does, less those that have this trailer. */
export async function commitsWithoutTrailer(
  mirror: Mirror,
  { head, others }: { head: string; others: readonly string[] },
  key: string,
  value: string,
): Promise<string[]> {
  const format = `--format=%H %(trailers:key=${key},valueonly,unfold,separator=%x20)`;
  const { text } = await mirror.git(["log", format, head, "--not", ...others]);
  const commits = text
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split(" "));
  return commits.flatMap(([commit = "", ...values]) => (values.includes(value) ? [] : commit));
}

/** What these commits change. For a merge, that is what it has from neither of its parents. */
export async function pathsOfCommits(mirror: Mirror, commits: readonly string[]): Promise<string[]> {
  if (commits.length === 0) return [];
  const args = ["diff-tree", "--stdin", "-r", "-c", "--no-commit-id", "--no-renames", "--name-only", "-z"];
  const { bytes } = await mirror.git(args, { input: `${commits.join("\n")}\n` });
  return [...new Set(decodeList(bytes))];
}
