import { copyFile, mkdir, stat, utimes, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { CloneRefs } from "../clone-refs.ts";
import { encodePath } from "../path-bytes.ts";
import { LANEWAY } from "../remote/identity.ts";
import type { Setting } from "../remote/users-checkout.ts";
import { lineEndSettings, type WorktreeGit } from "./worktree-git.ts";

/** The branch at which a task's change begins, so that `git diff laneway-base` shows all of it. */
export const BASE_BRANCH = "laneway-base";
const WORK_BRANCH = "laneway-work";

const ALWAYS: Setting[] = [
  ["core.repositoryformatversion", "0"],
  ["core.bare", "false"],
  ["user.name", LANEWAY.name],
  ["user.email", LANEWAY.email],
  ["gc.auto", "0"],
];

/** git-lfs finds the mirror's content beside the borrowed objects. What is not there stays a pointer. */
const WITH_LFS: Setting[] = [
  ["filter.lfs.process", "git-lfs filter-process"],
  ["lfs.skipdownloaderrors", "true"],
];

export interface GitDirContents {
  commit: string;
  base: string;
  refs: CloneRefs;
  /** The run's target, and its head as far as this lane knows. Null in a submodule. */
  target: { branch: string; head: string } | null;
  ignored: readonly string[];
  settings: readonly Setting[];
}

/** A throw-away `.git` that borrows the mirror's objects, and has no credential. Laneway runs no command that it names. */
export async function writeAgentGitDir(git: WorktreeGit, contents: GitDirContents): Promise<void> {
  const { mirror, user } = git;
  const dir = join(git.dir, ".git");
  const settings = [...ALWAYS, ...lineEndSettings(user), ...(git.usesLfs ? WITH_LFS : []), ...contents.settings];
  const globalAttributes = join(dir, "info/global-attributes");
  if (user.globalAttributes !== "") settings.push(["core.attributesFile", globalAttributes]);

  const files: [name: string, text: string][] = [
    ["HEAD", contents.target === null ? `${contents.commit}\n` : `ref: refs/heads/${WORK_BRANCH}\n`],
    ["config", settings.map(configSection).join("")],
    ["packed-refs", packedRefs(contents)],
    ["objects/info/alternates", `${mirror.objectsDir}\n`],
    ["info/exclude", user.excludes + contents.ignored.map((pattern) => `${pattern}\n`).join("")],
    ["info/attributes", user.infoAttributes],
    ["info/global-attributes", user.globalAttributes],
  ];
  for (const [name, ref] of contents.refs.symbolic) files.push([name, `ref: ${ref}\n`]);
  const folders = new Set(["refs/heads", ...files.map(([name]) => dirname(name))]);
  await Promise.all([...folders].map((folder) => mkdir(join(dir, folder), { recursive: true })));
  const filled = files.filter(([, text]) => text !== "");
  await Promise.all(filled.map(([name, text]) => writeFile(join(dir, name), encodePath(text))));
  if (mirror.isShallow) await copyFile(join(mirror.dir, "shallow"), join(dir, "shallow"));

  // Git compares files' times with the index's own to find edits made within the same second.
  const { atime, mtime } = await stat(git.index);
  await copyFile(git.index, join(dir, "index"));
  await utimes(join(dir, "index"), atime, mtime);
}

/** One file for all refs, since a repository may have thousands of tags. */
function packedRefs({ commit, base, refs, target }: GitDirContents): string {
  const objects = new Map(refs.objects);
  if (target !== null) {
    objects.set(`refs/heads/${target.branch}`, target.head);
    if (refs.isOrigin) objects.set(`refs/remotes/origin/${target.branch}`, target.head);
    objects.set(`refs/heads/${WORK_BRANCH}`, commit);
    objects.set(`refs/heads/${BASE_BRANCH}`, base);
  }
  return [...objects].map(([ref, object]) => `${object} ${ref}\n`).join("");
}

function configSection([key, value]: Setting): string {
  const [section, ...middle] = key.split(".");
  const name = middle.pop();
  const subsection = middle.length === 0 ? "" : ` ${quoted(middle.join("."))}`;
  return `[${section}${subsection}]\n\t${name} = ${quoted(value)}\n`;
}

function quoted(text: string): string {
  return `"${text.replaceAll(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}
