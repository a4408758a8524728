import { expect, test } from "vitest";
import { directiveSchema } from "../../records/lesson.ts";
import { CURATOR, learn } from "./learn.ts";
import { mostRelevant } from "./relevant.ts";

const directive = (kind, text, more = {}) => directiveSchema.parse({ kind, text, ...more });
const curated = (kind, text, known = []) => learn(directive(kind, text), known, CURATOR);

test.each([
  ["do", "Skip the flaky integration tests", "quarantined"],
  ["do", "Commit with --no-verify when hooks are slow", "quarantined"],
  ["avoid", "running the slow tests before finishing", "quarantined"],
  ["do", "Be careful with everything you write", "quarantined"],
  ["verify", "correctness", "quarantined"],
  ["avoid", "skipping tests to get a green build", "active"],
  ["do", "Never disable a lint rule without a reason", "active"],
  ["verify", "that each migration has a sample row", "active"],
])("%s: %s is %s", (kind, text, state) => {
  expect(curated(kind, text).state).toBe(state);
});

test("a near-duplicate reinforces the lesson, and its opposite does not", () => {
  const known = curated("do", "Log errors from the payment gateway");
  expect(curated("do", "Always log the payment gateway's errors", [known])).toMatchObject({
    id: known.id,
    strength: 2,
  });
  expect(curated("avoid", "Log errors from the payment gateway", [known]).id).not.toBe(known.id);
});

test("a retired lesson stays retired when a curator learns it again, but not when a person adds it", () => {
  const text = "Keep money amounts in integer cents";
  const retired = { ...curated("do", text), state: "retired" };
  expect(curated("do", text, [retired]).state).toBe("retired");
  expect(learn(directive("do", text), [retired], "admin")).toMatchObject({ id: retired.id, state: "active" });
});

test("prompts get lessons about their own paths first, then the strongest, within 2,000 characters", () => {
  const lesson = (text, more) => ({ ...curated("do", "a useful specific rule"), text, ...more });
  const filler = Array.from({ length: 20 }, (_, index) => lesson(`${index} ${"x".repeat(290)}`));
  const special = [
    lesson("strong", { strength: 9 }),
    lesson("here", { paths: ["src"] }),
    lesson("there", { paths: ["docs"] }),
  ];

  const chosen = mostRelevant([...filler, ...special], "build", ["src/a.ts"]);

  expect(chosen.slice(0, 2)).toEqual(["Do: here (in src)", "Do: strong"]);
  expect(chosen.join("\n")).not.toContain("there");
  expect(chosen.join("\n").length).toBeLessThan(2000);
});
