import { LONGEST_ROW, rowsOfLine, withoutTerminalCodes } from "../ui/visible-text.ts";

/** A browser cannot make a list much taller. Beyond this, the older half is let go. */
const MOST_ROWS = 1_000_000;

/** A log as the rows in which it is drawn. A row that is complete never changes, so nothing moves under a reader. */
export class LogRows {
  #complete: string[] = [];
  /** It is kept as it came, since a chunk may end inside a terminal code. */
  #lastLine = "";

  get count(): number {
    return this.#complete.length + (this.#lastLine === "" ? 0 : 1);
  }

  at(index: number): string {
    return this.#complete[index] ?? withoutTerminalCodes(this.#lastLine);
  }

  append(chunk: string): void {
    const text = this.#lastLine + chunk;
    const lastLineStart = text.lastIndexOf("\n") + 1;
    const isTooLong = text.length - lastLineStart > LONGEST_ROW;
    this.#lastLine = isTooLong ? "" : text.slice(lastLineStart);

    const lines = withoutTerminalCodes(isTooLong ? text : text.slice(0, lastLineStart)).split("\n");
    if (lines.at(-1) === "") lines.pop();
    for (const line of lines) this.#complete.push(...rowsOfLine(line));
    if (this.#complete.length > MOST_ROWS)
      this.#complete = ["[... output cut ...]", ...this.#complete.slice(-MOST_ROWS / 2)];
  }
}
