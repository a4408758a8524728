import { existsSync } from "node:fs";
import { copyFile, mkdir, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Mirror } from "./mirror.ts";
import { LANEWAY } from "./remote/identity.ts";

/** The branch at which a task's change begins, so that `git diff laneway-base` shows all of it. */
export const BASE_BRANCH = "laneway-base";

const CONFIG = `[core]
\trepositoryformatversion = 0
\tbare = false
[user]
\tname = ${LANEWAY.name}
\temail = ${LANEWAY.email}
[gc]
\tauto = 0
`;

export interface GitDirContents {
  commit: string;
  base: string;
  index: string;
  ignored: readonly string[];
}

/** A throw-away `.git` that borrows the mirror's objects, and has no remote or credential. Nothing reads it back. */
export async function writeAgentGitDir(
  dir: string,
  mirror: Mirror,
  { commit, base, index, ignored }: GitDirContents,
): Promise<void> {
  await Promise.all(
    ["refs/heads", "objects/info", "info"].map((folder) => mkdir(join(dir, folder), { recursive: true })),
  );
  const files = {
    HEAD: "ref: refs/heads/laneway-work\n",
    config: CONFIG,
    "refs/heads/laneway-work": `${commit}\n`,
    [`refs/heads/${BASE_BRANCH}`]: `${base}\n`,
    "objects/info/alternates": `${mirror.objectsDir}\n`,
    "info/exclude": ignored.map((pattern) => `${pattern}\n`).join(""),
  };
  await Promise.all(Object.entries(files).map(([name, text]) => writeFile(join(dir, name), text)));
  if (existsSync(join(mirror.dir, "shallow"))) await copyFile(join(mirror.dir, "shallow"), join(dir, "shallow"));

  // Git compares files' times with the index's own to find edits made within the same second.
  const { atime, mtime } = await stat(index);
  await copyFile(index, join(dir, "index"));
  await utimes(join(dir, "index"), atime, mtime);
}
