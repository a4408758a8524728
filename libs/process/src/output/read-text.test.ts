import { once } from "node:events";
import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { readText } from "./read-text.ts";

async function decode(bytes) {
  const stream = Readable.from([...bytes].map((byte) => Buffer.of(byte)));
  let text = "";
  readText(stream, (part) => (text += part));
  await once(stream, "end");
  return text;
}

test("joins characters across chunks", async () => {
  expect(await decode(Buffer.from("é€😀"))).toBe("é€😀");
});

test("replaces NUL, invalid bytes and an unfinished last character", async () => {
  expect(await decode([0x61, 0, 0xff, 0x62, 0xe2, 0x82])).toBe("a\uFFFD\uFFFDb\uFFFD");
});
