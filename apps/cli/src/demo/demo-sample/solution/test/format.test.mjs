import assert from "node:assert/strict";
import { test } from "node:test";
import { format } from "../src/format.mjs";

await test("hides rounding noise", () => {
  assert.equal(format(0.1 + 0.2), "0.3");
});
