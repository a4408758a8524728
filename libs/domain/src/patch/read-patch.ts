import { readCutLine, readListedFile, type FileCounts } from "./file-list.ts";
import { pathInHeader, unquotePath } from "./git-paths.ts";

export interface PatchLine {
  /** A `remark` is a hunk's heading, or git's word that a file ends without a newline. */
  kind: "added" | "removed" | "same" | "remark";
  /** As in the patch, with its sign. */
  text: string;
  before: number | null;
  after: number | null;
}

export interface PatchFile extends FileCounts {
  renamedFrom: string | null;
  /** Null on the side where the file does not exist. Both are undefined if the mode has stayed as it was. */
  oldMode?: string | null;
  newMode?: string | null;
  isBinary: boolean;
  /** `lines` lacks some or all of its change. The counts are those of the whole. */
  isCut: boolean;
  lines: PatchLine[];
}

export interface ReadPatch {
  files: PatchFile[];
  /** For each part that was too large to store: how to see all of it. */
  cuts: string[];
}

const HUNK = /^@@ -(\d+)(?:,\d+)? \+(\d+)/;
const HEADER = /^(rename from|rename to|old mode|new mode|new file mode|deleted file mode|Binary files) (.*)/s;

/** Reads stored patches, which may be cut, and may follow one another. */
export function readPatch(text: string): ReadPatch {
  const reader = new PatchReader();
  for (const line of text.split("\n")) reader.take(line);
  return { files: reader.files, cuts: reader.cuts };
}

class PatchReader {
  readonly files: PatchFile[] = [];
  readonly cuts: string[] = [];
  /** The latest of each path. */
  readonly #byPath = new Map<string, PatchFile>();
  #file: PatchFile | null = null;
  /** The numbers of the next line. Null until the file's first hunk. */
  #next: { before: number; after: number } | null = null;

  /** Each line of a file's content begins with a sign or a space, so none can pass for a heading. */
  take(line: string): void {
    if (line.startsWith("diff --git ")) this.#beginFile(pathInHeader(line.slice("diff --git ".length)));
    else if (line.startsWith("[... ")) this.#takeOwnLine(line);
    else if (this.#file === null) return;
    else if (line.startsWith("@@")) this.#beginHunk(this.#file, line);
    else if (this.#next === null) this.#takeHeader(this.#file, line);
    else takeContent(this.#file, line, this.#next);
  }

  #beginFile(path: string): PatchFile {
    const file = { path, added: 0, removed: 0, renamedFrom: null, isBinary: false, isCut: false, lines: [] };
    this.files.push(file);
    this.#byPath.set(path, file);
    this.#file = file;
    this.#next = null;
    return file;
  }

  #beginHunk(file: PatchFile, line: string): void {
    const [, before, after] = HUNK.exec(line) ?? [];
    this.#next = { before: Number(before), after: Number(after) };
    file.lines.push({ kind: "remark", text: line, before: null, after: null });
  }

  #takeHeader(file: PatchFile, line: string): void {
    const [, name, value = ""] = HEADER.exec(line) ?? [];
    if (name === "rename from") file.renamedFrom = unquotePath(value);
    if (name === "old mode") file.oldMode = value;
    if (name === "new mode") file.newMode = value;
    if (name === "new file mode") Object.assign(file, { oldMode: null, newMode: value });
    if (name === "deleted file mode") Object.assign(file, { oldMode: value, newMode: null });
    if (name === "Binary files") file.isBinary = true;
    if (name === "rename to") {
      file.path = unquotePath(value);
      this.#byPath.set(file.path, file);
    }
  }

  #takeOwnLine(line: string): void {
    const advice = readCutLine(line);
    if (advice !== null) this.cuts.push(advice);
    const listed = readListedFile(line);
    if (listed === null) return;
    const shown = this.#byPath.get(listed.path);
    const isWhole = shown?.added === listed.added && shown.removed === listed.removed;
    Object.assign(shown ?? this.#beginFile(listed.path), listed, { isCut: !isWhole });
  }
}

function takeContent(file: PatchFile, text: string, next: { before: number; after: number }): void {
  const [sign] = text;
  if (sign === "+") {
    file.added += 1;
    file.lines.push({ kind: "added", text, before: null, after: next.after++ });
  } else if (sign === "-") {
    file.removed += 1;
    file.lines.push({ kind: "removed", text, before: next.before++, after: null });
  } else if (sign === " ") {
    file.lines.push({ kind: "same", text, before: next.before++, after: next.after++ });
  } else if (sign === "\\") {
    file.lines.push({ kind: "remark", text, before: null, after: null });
  }
}
