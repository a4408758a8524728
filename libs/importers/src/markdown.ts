export interface Line {
  number: number;
  text: string;
  /** In a code fence, where a checkbox or a heading is only an example. */
  fenced: boolean;
}

/** The lines that are not blank, without comments. */
export function linesOf(markdown: string): Line[] {
  const lines: Line[] = [];
  let fence: string | undefined;
  let inComment = false;
  for (const [at, written] of markdown.split("\n").entries()) {
    const text = written.replaceAll("\u00a0", " ").trimEnd();
    if (!fence && (inComment || /^\s*<!--/.test(text))) {
      inComment = !text.includes("-->");
      continue;
    }
    const marks = /^\s*(`{3,}(?!.*`)|~{3,})/.exec(text)?.[1];
    if (text !== "") lines.push({ number: at + 1, text, fenced: Boolean(fence ?? marks) });
    if (!fence) fence = marks;
    else if (text.trim() === marks && marks.startsWith(fence)) fence = undefined;
  }
  return lines;
}

export function headingOf({ text, fenced }: Line): { level: number; title: string } | null {
  const [, marks, title] = (!fenced && /^ {0,3}(#{1,6})\s+(.*)$/.exec(text)) || [];
  return marks && title ? { level: marks.length, title } : null;
}

export function titleOf(lines: readonly Line[]): string | undefined {
  return lines.map(headingOf).find((heading) => heading?.level === 1)?.title;
}
