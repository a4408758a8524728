import { expect, test } from "vitest";
import { splitLines } from "./split-lines.ts";

function linesOf(writes, maxLineChars) {
  const lines = [];
  const splitter = splitLines((line) => lines.push(line), maxLineChars);
  for (const text of writes) splitter.write(text);
  splitter.end();
  return lines;
}

test("splits at LF and CRLF across writes, and gives an unfinished last line", () => {
  expect(linesOf(["on", "e\r", "\n\ntwo\nthr", "ee"], 10)).toEqual(["one", "", "two", "three"]);
});

test("drops the excess of a long line, in whole characters, and goes on with the next", () => {
  expect(linesOf(["abcdef", "ghi\nab😀", "c\nok\n"], 3)).toEqual(["abc", "ab", "ok"]);
});
