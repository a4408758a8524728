import type { VerdictReport } from "@laneway/client";
import type { PatchFile } from "@laneway/domain";
import type { Tone } from "../ui/status.tsx";

/** Something that a judge has said about a file, or about one of its lines. */
export interface Note {
  file: string;
  line: number | undefined;
  message: string;
  tone: Tone;
}

export function notesIn({ findings, files, message }: Pick<VerdictReport, "findings" | "files" | "message">): Note[] {
  const onLines = findings.flatMap(({ file, line, message: finding, reviewer }): Note[] =>
    file === undefined ? [] : [{ file, line, message: reviewer ? `${reviewer}: ${finding}` : finding, tone: "bad" }],
  );
  return [
    ...onLines,
    ...files.map((file): Note => ({ file, line: undefined, message: message ?? "", tone: "attention" })),
  ];
}

/** A reviewer may spell a path from its own folder, from the root of the machine, or with git's `b/` before it. */
export function fileNamed(files: readonly PatchFile[], spelling: string): PatchFile | undefined {
  const segments = spelling.split(/[/\\]/).filter((segment) => segment !== "." && segment !== "");
  const hasOtherRoot = /^([/\\]|[ab]\/|[A-Za-z]:)/.test(spelling);
  const tails = segments.map((_, index) => segments.slice(index).join("/"));
  for (const path of [spelling, ...(hasOtherRoot ? tails : tails.slice(0, 1))]) {
    const found = files.findLast((file) => file.path === path || file.renamedFrom === path);
    if (found) return found;
  }
  return undefined;
}
