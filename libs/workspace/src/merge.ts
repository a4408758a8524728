import { fields } from "./git.ts";
import type { Mirror } from "./mirror.ts";

export interface Merge {
  /** With conflict markers in it, where the conflict leaves any. */
  tree: string;
  clean: boolean;
  conflicts: string[];
  /** Git's own words. They also cover deletions, renames and binaries, which leave no marker. */
  messages: string[];
}

export interface MergeSides {
  /** The commit from which each side's change is measured. */
  base: string;
  ours: string;
  theirs: string;
}

/**
 * Merges two changes to one base, without a checkout. Tasks land squashed, so the base that git would find in history
 * can be an older one, and it would then replay a landed change inside the work that was built on it.
 */
export async function merge(mirror: Mirror, { base, ours, theirs }: MergeSides): Promise<Merge> {
  // `merge-tree` has no `--merge-base` before git 2.40, so each side is made anew with that base as its only parent.
  const onBase = async (side: string): Promise<string> => mirror.commit(await mirror.treeOf(side), [base], side);
  const [oursOnBase, theirsOnBase] = await Promise.all([onBase(ours), onBase(theirs)]);
  const merged = await mergeTrees(mirror, oursOnBase, theirsOnBase);
  const messages = merged.messages.map((text) => text.replaceAll(oursOnBase, ours).replaceAll(theirsOnBase, theirs));
  return { ...merged, messages };
}

/** Merges two branches as `git merge` would. Their shared history is the base, which only git can work out. */
export function mergeBranches(mirror: Mirror, ours: string, theirs: string): Promise<Merge> {
  return mergeTrees(mirror, ours, theirs);
}

async function mergeTrees(mirror: Mirror, ours: string, theirs: string): Promise<Merge> {
  const { code, text } = await mirror.git(["merge-tree", "--write-tree", "--name-only", "-z", ours, theirs], {
    answers: [1],
  });
  const [files = "", ...details] = text.split("\0\0");
  const [tree = "", ...conflicts] = fields(files);
  const messages = fields(details.join("\0")).filter((field) => /^CONFLICT \(.*\): /.test(field));
  return { tree, clean: code === 0, conflicts, messages: messages.map((message) => message.trim()) };
}

/** What each merge on the way from `from` to `to` has brought in, oldest first. */
export async function mergedCommits(mirror: Mirror, from: string, to: string): Promise<string[]> {
  const args = ["rev-list", "--first-parent", "--merges", "--reverse", "--parents", to, `^${from}`];
  return [...(await mirror.git(args)).text.matchAll(/^\w+ \w+ (\w+)/gm)].map(([, second = ""]) => second);
}
