import { rm } from "node:fs/promises";
import { readBlob, type ChangedPath } from "./changes.ts";
import type { Mirror } from "./mirror.ts";

const POINTER_START = "version https://git-lfs";

export async function usesLfs(mirror: Mirror, commit: string): Promise<boolean> {
  const args = ["grep", "--quiet", "--fixed-strings", "filter=lfs", commit, "--", ":(glob)**/.gitattributes"];
  return (await mirror.git(args, { answers: [1] })).code === 0;
}

/** Files that belong in LFS but hold their own content. Laneway runs no filter, so it cannot make pointers of them. */
export async function filesMissingFromLfs(
  mirror: Mirror,
  commit: string,
  changed: readonly ChangedPath[],
  scratchIndex: string,
): Promise<string[]> {
  const env = { GIT_INDEX_FILE: scratchIndex };
  const files = changed.filter(({ mode }) => mode.startsWith("100"));
  await mirror.git(["read-tree", commit], { env });
  const input = files.map(({ path }) => `${path}\0`).join("");
  const { text } = await mirror.git(["check-attr", "--cached", "--stdin", "-z", "filter"], { env, input });
  await rm(scratchIndex, { force: true });

  const filters = text.split("\0").filter((_, index) => index % 3 === 2);
  const missing: string[] = [];
  for (const { path, blob } of files.filter((_, index) => filters[index] === "lfs")) {
    const start = await readBlob(mirror, blob, POINTER_START.length);
    if (start !== "" && start !== POINTER_START) missing.push(path);
  }
  return missing;
}
