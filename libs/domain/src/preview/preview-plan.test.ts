import fc from "fast-check";
import { afterEach, expect, it, vi } from "vitest";
import { checkPlan } from "../plan/check-plan.ts";
import { scopesOverlap } from "../scope/index.ts";
import { footprintOf, StartRound } from "../scope/start-round.ts";
import { previewPlan } from "./preview-plan.ts";

const planOf = (tasks, shared = []) => checkPlan({ agents: { build: { command: ["agent"] } }, tasks, shared }).plan;
const many = (length, fieldsOf) => Array.from({ length }, (_, n) => ({ id: `t${n}`, ...fieldsOf(n) }));

afterEach(() => vi.restoreAllMocks());

it("shows the waves, who waits for whom, the longest chain and what costs the most", () => {
  const tasks = [
    { id: "ts", scope: ["src/*.ts", "README.md"] },
    { id: "css", scope: "src/*.css" },
    { id: "intro", scope: "README.md" },
    { id: "usage", scope: "readme.md" },
    { id: "site", scope: "site", depends_on: ["css", "usage"] },
  ];
  expect(previewPlan(planOf(tasks))).toMatchObject({
    tasks: 5,
    waves: [["ts", "css"], ["intro"], ["usage"], ["site"]],
    conflicts: [
      { task: "intro", overlaps: ["ts"] },
      { task: "usage", overlaps: ["intro"] },
    ],
    longest_chain: ["ts", "intro", "usage", "site"],
    suggested_parallel: 2,
    hot_paths: [{ path: "README.md", tasks: 3, waves_waited: 3 }],
  });
  expect(previewPlan(planOf(tasks, ["README.md"]))).toMatchObject({
    waves: [["ts", "css", "intro", "usage"], ["site"]],
    conflicts: [],
    hot_paths: [],
  });
});

it("blames the wide scope, and lists ten of the tasks that it waits for", () => {
  const { conflicts, hot_paths } = previewPlan(planOf([...many(30, (n) => ({ scope: `out/${n}` })), { id: "wide" }]));
  expect(conflicts).toEqual([{ task: "wide", overlaps: many(10, () => ({})).map(({ id }) => id) }]);
  expect(hot_paths).toEqual([{ path: "**", tasks: 1, waves_waited: 1 }]);
});

it.each([
  ["on one scope", () => ({ scope: "src" })],
  ["in one chain", (n) => ({ scope: `out/${n}`, depends_on: n === 0 ? [] : [`t${n - 1}`] })],
  ["with one file in common", (n) => ({ scope: [`out/${n}`, "package.json"] })],
  ["wide and narrow in turn", (n) => ({ scope: n % 2 === 0 ? "out" : `out/${n}` })],
])("offers each of 1,000 tasks %s only a few times", (_, fieldsOf) => {
  const offer = vi.spyOn(StartRound.prototype, "offer");
  expect(previewPlan(planOf(many(1000, fieldsOf))).waves).toHaveLength(1000);
  expect(offer.mock.calls.length).toBeLessThan(4000);
});

const task = fc.record({
  scope: fc.subarray(["a", "a/x", "a/y", "a/*", "b", "b/x", "*/x", "c"], { maxLength: 2 }),
  priority: fc.integer({ min: 1, max: 3 }),
  earlier: fc.array(fc.nat(), { maxLength: 2 }),
});
const plans = fc
  .tuple(fc.array(task, { minLength: 1, maxLength: 25, size: "max" }), fc.subarray(["a/x", "b"]))
  .map(([tasks, shared]) => {
    const linked = tasks.map(({ earlier, ...fields }, n) => ({
      id: `t${n}`,
      ...fields,
      depends_on: n === 0 ? [] : earlier.map((pick) => `t${pick % n}`),
    }));
    return planOf(linked, shared);
  });

function offerEveryReadyTask({ tasks, shared }) {
  const waves = [];
  for (let done = []; done.length < tasks.length; done = waves.flat()) {
    const round = new StartRound([], Infinity);
    const ready = tasks.filter(
      ({ id, depends_on }) => !done.includes(id) && depends_on.every((each) => done.includes(each)),
    );
    const started = ready
      .toSorted((a, b) => a.priority - b.priority)
      .filter(({ id, scope }) => round.offer({ id, footprint: footprintOf(scope, shared) }) === null);
    waves.push(started.map(({ id }) => id));
  }
  return waves;
}

it("gives the waves that offering every ready task to the scheduling rule gives", () => {
  const property = fc.property(plans, (plan) => {
    expect(previewPlan(plan).waves).toEqual(offerEveryReadyTask(plan));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it("explains every late start by a real overlap, and chains one task of each wave", () => {
  const property = fc.property(plans, (plan) => {
    const { waves, conflicts, longest_chain } = previewPlan(plan);
    const waveOf = (id) => waves.findIndex((wave) => wave.includes(id));
    const scopeOf = (id) => plan.tasks.find((each) => each.id === id).scope;
    const late = plan.tasks.filter(({ id, depends_on }) => waveOf(id) > Math.max(-1, ...depends_on.map(waveOf)) + 1);
    const explained = conflicts.filter(
      (each) =>
        each.overlaps.length > 0 &&
        each.overlaps.every((id) => id !== each.task && scopesOverlap(scopeOf(id), scopeOf(each.task))),
    );
    expect(new Set(explained.map((each) => each.task))).toEqual(new Set(late.map(({ id }) => id)));
    expect(longest_chain.map(waveOf)).toEqual([...waves.keys()]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it("previews a goal, which has no tasks yet", () => {
  const { plan } = checkPlan({ agents: { build: { command: ["agent"] } }, goal: "Export invoices" });
  expect(previewPlan(plan)).toMatchObject({ tasks: 0, waves: [], suggested_parallel: 1 });
});
