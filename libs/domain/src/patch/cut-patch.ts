import { cutLine, listedFileLine, type FileCounts } from "./file-list.ts";

/**
 * At most about `maxChars` of a patch, followed by the list of all its `files`. The smallest files are kept first, so
 * one that is huge cannot hide the others.
 */
export function cutPatch(patch: string, files: readonly FileCounts[], maxChars: number, advice: string): string {
  const lines = files.map(listedFileLine);
  const listed = firstThatFit(lines, maxChars / 2);
  const unlisted = listed.length < lines.length ? `${lines.length - listed.length} more files are not listed. ` : "";
  const ending = listed.join("") + cutLine(unlisted + advice);

  const sections = patch.split(/(?<=\n)(?=diff --git )/);
  const bySize = sections.toSorted((a, b) => a.length - b.length);
  const room = maxChars - ending.length;
  const whole = new Set(firstThatFit(bySize, room));
  const kept = sections.filter((section) => whole.has(section)).join("");
  const startOfNext = bySize[whole.size]?.slice(0, room - kept.length) ?? "";
  return wholeLines(kept) + wholeLines(startOfNext) + ending;
}

function firstThatFit(texts: readonly string[], maxChars: number): string[] {
  let chars = 0;
  const firstBeyond = texts.findIndex((text) => (chars += text.length) > maxChars);
  return texts.slice(0, firstBeyond === -1 ? texts.length : firstBeyond);
}

function wholeLines(text: string): string {
  return text.slice(0, text.lastIndexOf("\n") + 1);
}
