import type { FileCounts } from "@laneway/domain";
import type { Mirror } from "./mirror.ts";
import { decodeList, decodePath, encodeList, pathspecOf, printablePath } from "./path-bytes.ts";

export const SYMLINK_MODE = "120000";
export const SUBMODULE_MODE = "160000";

export interface ChangedPath {
  /** As `decodePath` gives it, so a name that is not UTF-8 keeps its bytes. */
  path: string;
  /** After the change. A deletion has mode 000000. */
  mode: string;
  blob: string;
}

export function isRegularFile({ mode }: ChangedPath): boolean {
  return mode.startsWith("100");
}

export function deletionOf(path: string): ChangedPath {
  return { path, mode: "000000", blob: "0".repeat(40) };
}

/** Input for `git update-index -z --index-info`. */
export function indexInfo(entries: readonly ChangedPath[]): Buffer {
  return encodeList(entries.map(({ mode, blob, path }) => `${mode} ${blob}\t${path}`));
}

/** Reads the mode, object and path, which are the three groups of `entry`, from git's output. */
export function parseEntries(output: Buffer, entry: RegExp): ChangedPath[] {
  return [...decodePath(output).matchAll(entry)].map(([, mode = "", blob = "", path = ""]) => ({ path, mode, blob }));
}

const RAW_DIFF = ["diff-tree", "-r", "-z", "--raw", "--no-renames", "--ignore-submodules=none"];
const RAW_ENTRY = /:\d+ (\d+) \w+ (\w+) \w+\0([^\0]+)\0/g;

/** A rename is a deletion and an addition, so both of its paths are here. `from` and `to` are commits or trees. */
export async function changedPaths(mirror: Mirror, from: string, to: string): Promise<ChangedPath[]> {
  return parseEntries((await mirror.git([...RAW_DIFF, from, to])).bytes, RAW_ENTRY);
}

/** The files and links that the change adds or alters. */
export async function writtenFiles(mirror: Mirror, from: string, to: string): Promise<ChangedPath[]> {
  const changed = await changedPaths(mirror, from, to);
  return changed.filter(({ mode }) => !/^0+$/.test(mode) && mode !== SUBMODULE_MODE);
}

/** `changedPaths` from each of several trees to one, in a single call of git. It takes no commits. */
export async function changedPathsFromEach(
  mirror: Mirror,
  froms: readonly string[],
  to: string,
): Promise<ChangedPath[][]> {
  const input = Buffer.from(froms.map((from) => `${from} ${to}\n`).join(""));
  const { bytes } = await mirror.git([...RAW_DIFF, "--stdin"], { input });
  // Git repeats each line of the input ahead of its entries.
  const lineOrEntry = new RegExp(`\\w+ \\w+\\n|${RAW_ENTRY.source}`, "g");
  const lists: ChangedPath[][] = [];
  for (const [, mode = "", blob = "", path] of decodePath(bytes).matchAll(lineOrEntry)) {
    if (path === undefined) lists.push([]);
    else lists.at(-1)?.push({ path, mode, blob });
  }
  return lists;
}

export async function readBlob(mirror: Mirror, blob: string, maxBytes: number): Promise<string> {
  return (await mirror.git(["cat-file", "blob", blob], { maxBytes })).bytes.toString();
}

export interface Patch {
  text: string;
  cut: boolean;
}

/** With `paths`, only the part that concerns them. */
export async function patchOf(
  mirror: Mirror,
  from: string,
  to: string,
  maxBytes: number,
  paths: readonly string[] = [],
): Promise<Patch> {
  const args = ["diff-tree", "-r", "-p", "--find-renames", from, to, "--", ...paths.map(pathspecOf)];
  const { bytes, cut } = await mirror.git(args, { maxBytes });
  return { text: bytes.toString(), cut };
}

/** One line for each file: lines added, lines removed, path. */
export async function summaryOf(mirror: Mirror, from: string, to: string, maxBytes: number): Promise<Patch> {
  const { bytes, cut } = await mirror.git(["diff-tree", "-r", "--numstat", "--no-renames", from, to], { maxBytes });
  return { text: bytes.toString(), cut };
}

// A renamed file's entry has an empty path, and then its old and its new one.
const NUMSTAT_ENTRY = /([\d-]+)\t([\d-]+)\t(?:\0[^\0]+\0)?([^\0]+)\0/g;

/** The files of `patchOf`, with the lines that each gains and loses. A binary file has none. */
export async function countsOfFiles(mirror: Mirror, from: string, to: string): Promise<FileCounts[]> {
  const { bytes } = await mirror.git(["diff-tree", "-r", "-z", "--numstat", "--find-renames", from, to]);
  return [...decodePath(bytes).matchAll(NUMSTAT_ENTRY)].map(([, added, removed, path = ""]) => ({
    path: printablePath(path),
    added: Number(added) || 0,
    removed: Number(removed) || 0,
  }));
}

/** `tree` with these entries in place of its own. */
export async function amendTree(
  mirror: Mirror,
  tree: string,
  entries: readonly ChangedPath[],
  scratchIndex: string,
): Promise<string> {
  if (entries.length === 0) return tree;
  const env = { GIT_INDEX_FILE: scratchIndex };
  await mirror.git(["read-tree", tree], { env });
  await mirror.git(["update-index", "-z", "--index-info"], { env, input: indexInfo(entries) });
  return (await mirror.git(["write-tree"], { env })).text;
}

/** The files in which the change adds or removes a marker of `merge`, which labels each side with its commit. */
export async function filesWithMergeMarkers(mirror: Mirror, from: string, to: string): Promise<string[]> {
  const args = ["diff-tree", "-r", "-z", "--name-only", "--no-renames", "-G^(<{7,}|>{7,}) [0-9a-f]{40}", from, to];
  return decodeList((await mirror.git(args)).bytes);
}

export async function listFiles(mirror: Mirror, commit: string): Promise<ChangedPath[]> {
  const { bytes } = await mirror.git(["ls-tree", "-r", "-z", commit]);
  return parseEntries(bytes, /(\d+) \w+ (\w+)\t([^\0]+)\0/g);
}
