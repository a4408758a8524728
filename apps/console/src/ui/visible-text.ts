import ansiRegex from "ansi-regex";

/** Control characters other than tab and newline, and the marks that make text read in another order than it runs. */
const UNSEEN = /(?![\t\n])[\p{Cc}\p{Bidi_Control}]/gu;
const CONTROL_PICTURES = 0x2400;

/** For what a person approves, in which nothing may be hidden. */
export function withControlsShown(text: string): string {
  return text.replace(UNSEEN, (mark) => {
    const code = mark.charCodeAt(0);
    return code < 0x20
      ? String.fromCharCode(CONTROL_PICTURES + code)
      : `‹U+${code.toString(16).toUpperCase().padStart(4, "0")}›`;
  });
}

/** For what a program wrote to a terminal. */
export function withoutTerminalCodes(text: string): string {
  return withControlsShown(text.replace(ansiRegex(), "").replace(/\r+\n?/g, "\n"));
}

/** A row is drawn whole, so a minified file's one line would hold the page. */
export const LONGEST_ROW = 2000;
const ROW = new RegExp(`[^]{1,${LONGEST_ROW}}`, "gu");

export function rowsOfLine(line: string): string[] {
  return line.length <= LONGEST_ROW ? [line] : (line.match(ROW) ?? []);
}
