import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { LaneFailure } from "@laneway/domain";
import { Attributes, attributeVariables } from "./attributes.ts";
import { fields, type GitCall } from "./git.ts";
import { mergeDriverSettings } from "./merge-drivers.ts";
import type { Mirror } from "./mirror.ts";
import { decodePath, printablePath } from "./path-bytes.ts";
import { removeTree } from "./remove-tree.ts";
import { userCommandVariables } from "./user-commands.ts";

export interface Merge {
  /** With conflict markers in it, where the conflict leaves any. */
  tree: string;
  clean: boolean;
  /** As `printablePath` gives them, since they are stored and shown. */
  conflicts: string[];
  /** Git's own words. They also cover deletions, renames and binaries, which leave no marker. */
  messages: string[];
}

export interface MergeSides {
  /** The commit from which each side's change is measured. */
  base: string;
  ours: string;
  theirs: string;
  /** The commit whose `.gitattributes` say how files are merged. As in `git merge`, the default is `ours`. */
  rulesFrom?: string;
}

/**
 * Merges two changes to one base, without a checkout. Tasks land squashed, so the base that git would find in history
 * can be an older one, and it would then replay a landed change inside the work that was built on it.
 */
export async function merge(mirror: Mirror, { base, ours, theirs, rulesFrom = ours }: MergeSides): Promise<Merge> {
  // `merge-tree` has no `--merge-base` before git 2.40, so each side is made anew with that base as its only parent.
  const onBase = async (side: string): Promise<string> => mirror.commit(await mirror.treeOf(side), [base], side);
  const [oursOnBase, theirsOnBase] = await Promise.all([onBase(ours), onBase(theirs)]);
  const merged = await mergeByAttributes(mirror, oursOnBase, theirsOnBase, rulesFrom);
  const messages = merged.messages.map((text) => text.replaceAll(oursOnBase, ours).replaceAll(theirsOnBase, theirs));
  return { ...merged, messages };
}

/** Merges two branches as `git merge` would. Their shared history is the base, which only git can work out. */
export async function mergeBranches(mirror: Mirror, ours: string, theirs: string): Promise<Merge> {
  let bases = await mergeBases(mirror, ours, theirs);
  if (bases.length === 0 && mirror.isShallow) {
    await mirror.deepen();
    bases = await mergeBases(mirror, ours, theirs);
  }
  if (bases.length === 0 && mirror.isShallow) {
    const message = `${mirror.repo} is a shallow clone, and lacks the commit at which the branches part. Run there: git fetch --unshallow`;
    throw new LaneFailure({ code: "checkout.failed", message });
  }
  // A partial clone may not have the files of these commits yet.
  for (const commit of [ours, theirs, ...bases]) await mirror.obtain(commit, []);
  return mergeByAttributes(mirror, ours, theirs, ours);
}

/** Merges two branches as a forge would, which knows none of the repository's merge drivers. */
export async function mergePlainly(mirror: Mirror, ours: string, theirs: string): Promise<Merge> {
  return (await mergeTrees(mirror, ours, theirs)).result;
}

async function mergeBases(mirror: Mirror, ours: string, theirs: string): Promise<string[]> {
  const { text } = await mirror.git(["merge-base", "--all", ours, theirs], { answers: [1] });
  return text.split("\n").filter(Boolean);
}

/** Attributes matter only to a file that both sides have changed. Most merges have none, and never look them up. */
async function mergeByAttributes(mirror: Mirror, ours: string, theirs: string, rulesFrom: string): Promise<Merge> {
  const plain = await mergeTrees(mirror, ours, theirs);
  if (!plain.hasMergedContents) return plain.result;
  const attributes = await Attributes.ofCommit(mirror, rulesFrom);
  if (!/merge|binary|conflict-marker-size/.test(attributes.text)) return plain.result;

  const user = await mirror.user();
  const dir = await mkdtemp(join(mirror.dir, "merge-"));
  try {
    await attributes.writeTo(dir);
    const env = {
      ...userCommandVariables(mirror.access, user),
      ...attributeVariables(dir, user, mergeDriverSettings(mirror.access, user)),
    };
    return (await mergeTrees(mirror, ours, theirs, { cwd: dir, env })).result;
  } finally {
    await removeTree(dir);
  }
}

async function mergeTrees(
  mirror: Mirror,
  ours: string,
  theirs: string,
  call: Partial<GitCall> = {},
): Promise<{ result: Merge; hasMergedContents: boolean }> {
  const args = ["merge-tree", "--write-tree", "--name-only", "--messages", "-z", ours, theirs];
  const { code, bytes } = await mirror.git(args, { ...call, answers: [1] });
  const [files = "", ...rest] = printablePath(decodePath(bytes)).split("\0\0");
  const [tree = "", ...conflicts] = fields(files);
  const details = fields(rest.join("\0"));
  const messages = details.filter((field) => /^CONFLICT \(.*\): /.test(field)).map((message) => message.trim());
  return {
    result: { tree, clean: code === 0, conflicts, messages },
    hasMergedContents: details.some((field) => field.startsWith("Auto-merging")),
  };
}

/** What each merge on the way from `from` to `to` has brought in, oldest first. */
export async function mergedCommits(mirror: Mirror, from: string, to: string): Promise<string[]> {
  const args = ["rev-list", "--first-parent", "--merges", "--reverse", "--parents", to, `^${from}`];
  return [...(await mirror.git(args)).text.matchAll(/^\w+ \w+ (\w+)/gm)].map(([, second = ""]) => second);
}
