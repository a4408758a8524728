import { splitLines, type LineSplitter } from "@laneway/process";

/** Room for an event that holds a picture. A longer line is dropped. */
const LONGEST_LINE_CHARS = 16 * 1024 * 1024;

/** Parses one JSON value per line. `onOther` gets the lines that do not even start like an object. */
export function jsonLines(onValue: (value: unknown) => void, onOther?: (line: string) => void): LineSplitter {
  return splitLines((line) => {
    if (!line.startsWith("{")) return onOther?.(line);
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch {
      return;
    }
    onValue(value);
  }, LONGEST_LINE_CHARS);
}
