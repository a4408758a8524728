import fc from "fast-check";
import { expect, test } from "vitest";
import { plainText, spellControls } from "./plain-text.ts";

test.each([
  ["colours", "\x1b[1;31mred\x1b[0m", "red"],
  ["a cleared screen", "a\x1b[2J\x9b1;1Hb", "ab"],
  ["a write to the clipboard", "a\x1b]52;c;aGk=\x07b", "ab"],
  ["a link", "\x1b]8;;https://example.com\x1b\\text\x1b]8;;\x1b\\", "text"],
  ["a reset", "a\x1bcb", "ab"],
  ["reordering marks", "a\u202eb", "ab"],
  ["overwriting, and keeps what it would hide", "failed\rpassed\r\n", "failed\npassed\n"],
])("takes out %s", (_, text, expected) => {
  expect(plainText(text)).toBe(expected);
});

const hostile = fc.string({ unit: fc.constantFrom(..."\x1b\x9b\x07\x00\x7f\r\n\t[]P\\;0mé".split("")) });

test("leaves no control character but tab and newline", () => {
  const property = fc.property(hostile, (text) => !/\p{Cc}/u.test(plainText(text).replace(/[\t\n]/g, "")));
  expect(fc.check(property, { seed: 1 }).counterexample).toBeNull();
});

test("spelling out controls leaves the value of JSON as it was", () => {
  const property = fc.property(hostile, (text) => {
    const json = spellControls(JSON.stringify(text));
    return JSON.parse(json) === text && !/\p{Cc}/u.test(json);
  });
  expect(fc.check(property, { seed: 1 }).counterexample).toBeNull();
});
