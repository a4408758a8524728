import stringWidth from "string-width";
import { plainLine } from "./plain-text.ts";

const GAP = "  ";

/** Aligned rows. Cells may hold colours and wide characters. */
export function table(rows: string[][]): string[] {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, stringWidth(cell))));
  return rows.map((row) =>
    row
      .map((cell, at) => pad(cell, widths[at] ?? 0))
      .join(GAP)
      .trimEnd(),
  );
}

export function pad(text: string, width: number): string {
  return text + " ".repeat(Math.max(0, width - stringWidth(text)));
}

/** `text` as one harmless line of at most `width` columns. */
export function clip(text: string, width: number): string {
  const line = plainLine(text.slice(0, 4096));
  if (stringWidth(line) <= width) return line;
  let kept = "";
  let used = 0;
  for (const character of line) {
    used += stringWidth(character);
    if (used >= width) break;
    kept += character;
  }
  return width > 0 ? `${kept}…` : "";
}

export function indent(text: string): string {
  return text.replace(/^(?=.)/gm, "  ");
}

/** The first `limit` names, and how many are left. */
export function someOf(names: readonly string[], limit: number, separator = ", "): string {
  const shown = names.slice(0, limit).map(plainLine).join(separator);
  return names.length > limit ? `${shown} and ${names.length - limit} more` : shown;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A word that is safe to paste into a shell. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${plainLine(text).replaceAll("'", `'\\''`)}'`;
}
