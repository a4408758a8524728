import fc from "fast-check";
import { expect, it } from "vitest";
import { LockTable } from "./lock-table.ts";
import { scopesOverlap } from "./scope.ts";

it("names the holder's entry, and prefers one that was asked for", () => {
  const table = new LockTable();
  table.hold("wide", ["src"]);
  table.hold("narrow", ["docs/a.md"]);
  expect(table.blocker(["src/a.ts"])).toEqual({ holder: "wide", entry: "src" });
  expect(table.blocker(["src/a.ts", "docs/a.md"])).toEqual({ holder: "narrow", entry: "docs/a.md" });
  expect(table.blocker(["docs/b.md"])).toBeNull();
});

it("lists no more holders than asked for", () => {
  const table = new LockTable();
  for (const id of ["a", "b", "c"]) table.hold(id, [`out/${id}`]);
  expect(table.holdersOverlapping(["out"], 2)).toEqual(["a", "b"]);
});

it("finds the same holders as comparing every pair, after any releases", () => {
  const segment = fc.constantFrom("a", "b", "ab", "*", "**", "?", "a*", "ab*", "*b", "a?");
  const entry = fc.array(segment, { minLength: 1, maxLength: 4 }).map((segments) => segments.join("/"));
  const locks = fc.array(entry, { maxLength: 2 });
  const holders = fc.array(fc.record({ locks, released: fc.boolean() }), { maxLength: 12 });
  const property = fc.property(holders, locks, (all, wanted) => {
    const table = new LockTable();
    for (const [id, each] of all.entries()) table.hold(String(id), each.locks);
    for (const [id, each] of all.entries()) if (each.released) table.release(String(id));
    const expected = all.flatMap((each, id) => (!each.released && scopesOverlap(each.locks, wanted) ? String(id) : []));
    expect(new Set(table.holdersOverlapping(wanted, Infinity))).toEqual(new Set(expected));
    expect(table.blocker(wanted) !== null).toBe(expected.length > 0);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
