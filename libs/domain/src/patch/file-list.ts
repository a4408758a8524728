// A patch that is too large to store ends in lines of Laneway's own, so that no file of it goes unmentioned.

export interface FileCounts {
  path: string;
  added: number;
  removed: number;
}

const LISTED_FILE = /^\[\.\.\. file \+(\d+) -(\d+) (".*")\]$/s;
const CUT = /^\[\.\.\. cut\. (.*)\]$/;

export function listedFileLine({ path, added, removed }: FileCounts): string {
  return `[... file +${added} -${removed} ${JSON.stringify(path)}]\n`;
}

export function readListedFile(line: string): FileCounts | null {
  const [, added, removed, path] = LISTED_FILE.exec(line) ?? [];
  return path === undefined ? null : { path: JSON.parse(path), added: Number(added), removed: Number(removed) };
}

export function cutLine(advice: string): string {
  return `[... cut. ${advice}]\n`;
}

/** Returns the line's advice. */
export function readCutLine(line: string): string | null {
  return CUT.exec(line)?.[1] ?? null;
}
