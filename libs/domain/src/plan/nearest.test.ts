import { expect, it } from "vitest";
import { nearest } from "./nearest.ts";

it.each([
  ["dependsOn", "depends_on"],
  ["dependencies", "depends_on"],
  ["scpoe", "scope"],
  ["check", "checks"],
  ["owner", null],
  ["", null],
])("takes %j for %j", (word, expected) => {
  expect(nearest(word, ["id", "scope", "depends_on", "checks"])).toBe(expected);
});
