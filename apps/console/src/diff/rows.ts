import type { PatchFile, PatchLine } from "@laneway/domain";
import { rowsOfLine } from "../ui/visible-text.ts";
import { fileNamed, type Note } from "./notes.ts";

export type Row = { file: PatchFile } & (
  | { type: "heading"; notes: number }
  /** `text` is all of the line, or one piece of a very long one. */
  | { type: "line"; line: PatchLine; text: string; isContinued: boolean }
  | { type: "note"; note: Note; isBesideLine: boolean }
  | { type: "remark"; text: string }
);

/** A number means a line of the new file. If the diff has no such line, it means one that was removed. */
export function lineNumbered({ lines }: PatchFile, number: number | undefined): PatchLine | undefined {
  return (
    lines.find(({ after }) => after === number) ??
    lines.find(({ kind, before }) => kind === "removed" && before === number)
  );
}

/** The whole diff as one flat list, so that only the part in view has to be drawn. */
export function rowsOf(files: readonly PatchFile[], notes: readonly Note[], folded: ReadonlySet<PatchFile>): Row[] {
  const notesByFile = groupBy(notes, (note) => fileNamed(files, note.file));
  return files.flatMap((file) => {
    const own = notesByFile.get(file) ?? [];
    const heading: Row = { type: "heading", file, notes: own.length };
    return folded.has(file) ? [heading] : [heading, ...bodyOf(file, own)];
  });
}

function bodyOf(file: PatchFile, notes: readonly Note[]): Row[] {
  const notesByLine = groupBy(notes, (note) => lineNumbered(file, note.line));
  const rows: Row[] = [];
  const addNotes = (line: PatchLine | undefined): void => {
    for (const note of notesByLine.get(line) ?? []) rows.push({ type: "note", file, note, isBesideLine: !!line });
  };

  addNotes(undefined);
  for (const line of file.lines) {
    for (const [piece, text] of rowsOfLine(line.text).entries())
      rows.push({ type: "line", file, line, text, isContinued: piece > 0 });
    addNotes(line);
  }
  const remark = closingRemark(file);
  if (remark !== null) rows.push({ type: "remark", file, text: remark });
  return rows;
}

function closingRemark({ isCut, isBinary, lines }: PatchFile): string | null {
  if (isCut) return lines.length > 0 ? "The rest of this file's change is too large to show." : "Too large to show.";
  if (isBinary) return "A binary file.";
  return lines.length === 0 ? "No line has changed." : null;
}

function groupBy<Key>(notes: readonly Note[], keyOf: (note: Note) => Key): Map<Key, Note[]> {
  const groups = new Map<Key, Note[]>();
  for (const note of notes) {
    const key = keyOf(note);
    groups.set(key, [...(groups.get(key) ?? []), note]);
  }
  return groups;
}

/** What a search looks in. */
export function textOf(row: Row): string {
  if (row.type === "heading") return row.file.path;
  return row.type === "note" ? row.note.message : row.text;
}
