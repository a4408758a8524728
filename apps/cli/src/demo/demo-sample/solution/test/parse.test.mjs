import assert from "node:assert/strict";
import { test } from "node:test";
import { parse } from "../src/parse.mjs";

await test("groups subtraction from the left", () => {
  assert.deepEqual(parse("8 - 3 - 2"), { left: { left: 8, operator: "-", right: 3 }, operator: "-", right: 2 });
});
