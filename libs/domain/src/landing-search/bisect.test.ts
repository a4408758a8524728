import fc from "fast-check";
import { expect, it } from "vitest";
import { longestGreenPrefix } from "./bisect.ts";

function search(length, isGreen) {
  const steps = longestGreenPrefix(length);
  const probes = [];
  let step = steps.next();
  for (; !step.done; step = steps.next(isGreen(step.value))) probes.push(step.value);
  return { found: step.value, probes };
}

it("checks a green stack once, and an empty one not at all", () => {
  expect(search(64, () => true)).toEqual({ found: 64, probes: [64] });
  expect(search(0, () => false)).toEqual({ found: 0, probes: [] });
});

it("finds the one commit that turns a stack red, wherever it is", () => {
  for (let length = 1; length <= 64; length += 1) {
    for (let green = 0; green < length; green += 1) expect(search(length, (probe) => probe <= green).found).toBe(green);
  }
});

it("returns only a prefix that it saw green, before one that it saw red, even when later commits mend earlier ones", () => {
  const property = fc.property(fc.array(fc.boolean(), { minLength: 1, maxLength: 64, size: "max" }), (greens) => {
    const { found, probes } = search(greens.length, (probe) => greens[probe - 1]);
    const seen = new Map([[0, true], ...probes.map((probe) => [probe, greens[probe - 1]])]);
    expect(seen.get(found)).toBe(true);
    expect(seen.get(found + 1)).toBe(found === greens.length ? undefined : false);
    expect(new Set(probes).size).toBe(probes.length);
    expect(probes.length).toBeLessThanOrEqual(1 + Math.ceil(Math.log2(greens.length)));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
