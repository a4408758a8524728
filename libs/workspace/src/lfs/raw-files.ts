import { Attributes, filtersOf } from "../attributes.ts";
import { isRegularFile, readBlob, type ChangedPath } from "../changes.ts";
import type { Mirror } from "../mirror.ts";
import { pointedAt, POINTER_LIMIT_BYTES } from "./objects.ts";

/** Those of the commit's `changed` files that belong in LFS, but hold their own content. */
export async function filesMissingFromLfs(
  mirror: Mirror,
  commit: string,
  changed: readonly ChangedPath[],
  scratchDir: string,
): Promise<string[]> {
  const search = ["grep", "--quiet", "--fixed-strings", "filter=lfs", commit, "--", ":(glob)**/.gitattributes"];
  if ((await mirror.git(search, { answers: [1] })).code !== 0) return [];

  await (await Attributes.ofCommit(mirror, commit)).writeTo(scratchDir);
  const files = changed.filter(isRegularFile);
  const paths = files.map(({ path }) => path);
  const filters = await filtersOf(mirror, scratchDir, paths);
  const missing: string[] = [];
  for (const { path, blob } of files.filter((file) => filters.get(file.path) === "lfs")) {
    const start = await readBlob(mirror, blob, POINTER_LIMIT_BYTES);
    if (start !== "" && pointedAt(start).length === 0) missing.push(path);
  }
  return missing;
}
