import { expect, test } from "vitest";
import { judgeCi } from "./ci.ts";

test.each([
  [{ unit: "green", docs: "skipped" }, [], "green"],
  [{ unit: "green", docs: "skipped" }, ["unit", "docs"], "green"],
  [{ unit: "skipped" }, [], "unknown"],
  [{ unit: "skipped", label: "green" }, ["unit"], "unknown"],
  [{ unit: "green" }, ["unit", "lint"], "unknown"],
  [{ unit: "pending", lint: "red" }, [], "red"],
  [{}, [], "unknown"],
])("the statuses %j, with %j required, are %s", (states, required, verdict) => {
  const statuses = Object.entries(states).map(([name, state]) => ({ name, state, detail: "" }));
  expect(judgeCi(statuses, required).state).toBe(verdict);
});
