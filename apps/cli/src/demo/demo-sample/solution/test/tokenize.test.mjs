import assert from "node:assert/strict";
import { test } from "node:test";
import { tokenize } from "../src/tokenize.mjs";

await test("reads numbers, operators and brackets", () => {
  assert.deepEqual(tokenize("1.5*(2 - 3)"), [1.5, "*", "(", 2, "-", 3, ")"]);
});
