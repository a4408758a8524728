import { expect, test } from "vitest";
import { unrecognised } from "./unrecognised.ts";

test.each([
  [" \r\n", "is empty"],
  ['```json\n{"tasks": []}\n```', "code fence"],
  ['\n{\n"tasks": [],\n}', /not valid JSON: .* on line 4/],
  ['// mine\n{"tasks": []}', "not valid JSON"],
  ['[{"id": "a"}]', "a JSON list"],
  ['{"a": 1}\n{"a": 2}', "none of the formats"],
  ["# Notes\n\nBuy milk", "none of the formats"],
])("says why %j cannot be imported", (text, cause) => {
  expect(unrecognised(Buffer.from(text), "tasks").message).toMatch(cause);
});
