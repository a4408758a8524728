import fc from "fast-check";
import { expect, test } from "vitest";
import { Masker } from "./masker.ts";

test("masks a secret as it is, in JSON, in nested JSON and in a URL", () => {
  const secret = 'pa"ss\\wörd/1';
  const masker = new Masker([secret]);
  expect(masker.mask(`a ${secret} b ${secret}`)).toBe("a *** b ***");
  expect(masker.mask(JSON.stringify({ secret }))).toBe('{"secret":"***"}');
  expect(masker.mask(JSON.stringify(JSON.stringify(secret)))).toBe('"\\"***\\""');
  expect(masker.mask('pa\\"ss\\\\w\\u00f6rd/1')).toBe("***");
  expect(masker.mask(`https://me:${encodeURIComponent(secret)}@host`)).toBe("https://me:***@host");
});

test("masks a multi-line secret whole, and line by line", () => {
  const masker = new Masker(["first line\nsecond line\n"]);
  expect(masker.mask("first line\nsecond line")).toBe("***");
  expect(masker.mask("> first line\r\n> second line")).toBe("> ***\r\n> ***");
});

test("leaves no part of secrets that overlap", () => {
  expect(new Masker(["abcdefgh", "efghijkl", "abcdef"]).mask("-abcdefghijkl-")).toBe("-***-");
});

test("leaves values of under six characters alone", () => {
  expect(new Masker(["", "1", "false", "123456"]).mask("1 false 123456")).toBe("1 false ***");
});

test("masks every string and key of a JSON value", () => {
  const value = { hunter2: ["is hunter2", 1, null, { ok: true }] };
  expect(new Masker(["hunter2"]).maskValue(value)).toEqual({ "***": ["is ***", 1, null, { ok: true }] });
});

test("a stream holds back only what could start a secret", () => {
  const stream = new Masker(["hunter2"]).stream();
  expect(["a hun", "ter2", " hun", "gry hu"].map((text) => stream.write(text))).toEqual(["a ", "***", " ", "hungry "]);
  expect(stream.end()).toBe("hu");
});

test("a stream gives the same text however it is split, with no secret left", () => {
  const unit = fc.constantFrom("a", "a", "b");
  const secrets = fc.array(fc.string({ unit, minLength: 6, maxLength: 9 }), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(secrets, fc.array(fc.string({ unit }), { minLength: 10 }), (values, writes) => {
      const masker = new Masker(values);
      const stream = masker.stream();
      const output = writes.map((text) => stream.write(text)).join("") + stream.end();
      expect(output).toBe(masker.mask(writes.join("")));
      expect(values.filter((value) => output.includes(value))).toEqual([]);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
