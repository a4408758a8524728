import { lstat, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

const FILES = ["opencode.json", "opencode.jsonc"];
const ADDED_SCHEMA = /\n {2}"\$schema": "https:\/\/opencode\.ai\/config\.json",/;

/** The agent may have left a link or a pipe in its place, and this process is outside the sandbox. */
async function textOf(file: string): Promise<string | null> {
  const stats = await lstat(file).catch(() => null);
  return stats?.isFile() && stats.size < 2 ** 20 ? readFile(file, "utf8") : null;
}

/** opencode writes a `$schema` into each configuration that lacks one, which would count as the builder's change. */
export async function sparingProjectConfig<Result>(worktree: string, work: () => Promise<Result>): Promise<Result> {
  const files = FILES.map((name) => join(worktree, name));
  const before = await Promise.all(files.map(textOf));
  try {
    return await work();
  } finally {
    for (const [index, file] of files.entries()) {
      const [was, is] = [before[index], await textOf(file)];
      if (was && is !== was && is?.replace(ADDED_SCHEMA, "") === was.trimStart()) await writeFile(file, was);
    }
  }
}
