import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate } from "../src/evaluate.mjs";

await test("evaluates a nested tree", () => {
  assert.equal(evaluate({ left: 2, operator: "*", right: { left: 3, operator: "+", right: 4 } }), 14);
});
