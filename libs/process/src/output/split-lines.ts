import { firstChars } from "./surrogates.ts";

export type LineSplitter = { write(text: string): void; end(): void };

/** Calls `onLine` with each line, without its LF or CRLF, and without whatever exceeds `maxLineChars`. */
export function splitLines(onLine: (line: string) => void, maxLineChars: number): LineSplitter {
  let line = "";
  const append = (text: string): void => {
    // One unit more than the limit shows whether the cut falls inside a character.
    line += text.slice(0, maxLineChars + 1 - line.length);
  };
  const emit = (): void => {
    const complete = line.endsWith("\r") ? line.slice(0, -1) : line;
    line = "";
    onLine(firstChars(complete, maxLineChars));
  };
  return {
    write(text) {
      let start = 0;
      for (let end = text.indexOf("\n"); end !== -1; end = text.indexOf("\n", start)) {
        append(text.slice(start, end));
        emit();
        start = end + 1;
      }
      append(text.slice(start));
    },
    end() {
      if (line !== "") emit();
    },
  };
}
