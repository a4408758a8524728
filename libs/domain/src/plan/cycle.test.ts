import { expect, it } from "vitest";
import { findCycle } from "./cycle.ts";

const cycleIn = (edges) => findCycle(Object.keys(edges), (id) => edges[id] ?? []);

it("does not take two ways to one task for a cycle", () => {
  expect(cycleIn({ a: ["b", "c"], b: ["d"], c: ["d"] })).toBeNull();
});

it("leaves out the way that leads to the cycle", () => {
  expect(cycleIn({ a: ["b"], b: ["c"], c: ["b"] })).toEqual(["b", "c", "b"]);
});
