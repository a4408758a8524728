import { lstatSync, realpathSync } from "node:fs";
import { posix } from "node:path";
import { fields, type GitOutput } from "./git.ts";

export interface Staging {
  /** A real path, without links. */
  dir: string;
  git(args: readonly string[], input?: Buffer): Promise<GitOutput>;
  /** Its files stay tracked, even if they are ignored. */
  base: string;
  /** The index holds exactly the base. */
  isAtBase: boolean;
  /** Ignore patterns, and the same as a test, for what is never committed. */
  ignored: readonly string[];
  isIgnored(path: string): boolean;
}

const EMPTY_BLOB = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391";
const NO_OBJECT = "0".repeat(40);

// File names are bytes. Latin-1 carries them through strings unchanged, whatever their encoding.
const toBytes = (path: string): Buffer => Buffer.from(path, "latin1");
const toList = (items: string[]): Buffer => toBytes(items.map((item) => `${item}\0`).join(""));
const fromList = ({ bytes }: GitOutput): string[] => fields(bytes.toString("latin1"));

/**
 * Brings the index in line with the files. False if it was at the base, and still is.
 *
 * `git add -A` will not do. It fails on a nested repository or records it as a submodule, losing its files, and it
 * runs `git status` inside submodules, under configuration that the agent has written.
 */
export async function stageFiles(staging: Staging): Promise<boolean> {
  const hasStaged = await stageChanges(staging);
  // Whatever has been added just now is not ignored.
  if (staging.isAtBase) return hasStaged;
  const ignored = fromList(await staging.git(["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"]));
  if (ignored.length > 0) await untrackAdded(staging, new Set(ignored));
  return true;
}

/** A checkpoint may have caught build output before the agent added it to `.gitignore`. */
async function untrackAdded(staging: Staging, paths: ReadonlySet<string>): Promise<void> {
  const added = await staging.git(["diff-index", "--cached", "-z", "--name-only", "--diff-filter=A", staging.base]);
  const entries = fromList(added).flatMap((path) => (paths.has(path) ? [`0 ${NO_OBJECT}\t${path}`] : []));
  if (entries.length > 0) await staging.git(["update-index", "-z", "--index-info"], toList(entries));
}

async function stageChanges(staging: Staging): Promise<boolean> {
  let hasStaged = false;
  const excludes = staging.ignored.map((pattern) => `--exclude=${pattern}`);
  const folders = new Set<string>();
  for (let known = -1; known < folders.size;) {
    known = folders.size;
    const changed = await staging.git(["ls-files", "-z", "--modified", "--others", "--exclude-standard", ...excludes]);
    const listed = fromList(changed).filter((path) => !staging.isIgnored(toBytes(path).toString()));

    hasStaged ||= listed.length > 0;
    const entries: string[] = [];
    const updates: string[] = [];
    const kindOf = classifier(staging.dir);
    for (const path of listed) {
      if (folders.has(path) && path.endsWith("/")) continue;
      const kind = path.endsWith("/") ? "repository" : kindOf(path);
      if (kind === "repository" || kind === "folder") folders.add(path);
      // Git looks inside a nested repository once the index has an entry there. The next pass finds that one gone.
      if (kind === "repository") entries.push(`100644 ${EMPTY_BLOB}\t${path}.laneway-placeholder`);
      else if (kind === "gone") entries.push(`0 ${NO_OBJECT}\t${path}`);
      else updates.push(path);
    }
    if (entries.length > 0) await staging.git(["update-index", "-z", "--index-info"], toList(entries));
    if (updates.length > 0)
      await staging.git(["update-index", "-z", "--add", "--remove", "--replace", "--stdin"], toList(updates));
  }
  return hasStaged;
}

/** A path behind a link, or one that has become a pipe or a socket, is gone as far as git is concerned. */
function classifier(dir: string): (path: string) => "file" | "folder" | "gone" {
  const root = Buffer.from(dir).toString("latin1");
  const realFolders = new Set<string>();
  return (path) => {
    const full = posix.join(root, path);
    const parent = posix.dirname(full);
    try {
      if (!realFolders.has(parent) && realpathSync.native(toBytes(parent), "latin1") !== parent) return "gone";
      realFolders.add(parent);
      const stats = lstatSync(toBytes(full));
      if (stats.isDirectory()) return "folder";
      return stats.isFile() || stats.isSymbolicLink() ? "file" : "gone";
    } catch (error) {
      if (["ENOENT", "ENOTDIR", "ELOOP"].includes((error as NodeJS.ErrnoException).code ?? "")) return "gone";
      throw error;
    }
  };
}
