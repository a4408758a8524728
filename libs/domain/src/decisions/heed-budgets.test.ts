import { expect, test } from "vitest";
import { Story } from "../memory/story.ts";
import { heedBudgets } from "./heed-budgets.ts";
import { recordProgress } from "./record-progress.ts";
import { pauseRun } from "./steering/steer-run.ts";

const [TOMORROW, NEXT_MONTH] = [new Date("2030-01-02T00:00:00Z"), new Date("2030-02-01T00:00:00Z")];
const daily = (spentUsd: number) => ({
  id: "token:ci",
  limit: { cost_usd: 5, per: "day" as const },
  spentUsd,
  renewsAt: TOMORROW,
});
const monthly = (spentUsd: number) => ({
  id: "group:shop",
  limit: { cost_usd: 50, per: "month" as const },
  spentUsd,
  renewsAt: NEXT_MONTH,
});

function budgeted(budgets: Story["memory"]["budgets"], fields = {}) {
  const story = new Story({ tasks: [{ id: "a", scope: ["a"], prompt: "Write a" }], ...fields });
  story.memory.budgets = budgets;
  story.decide(function* (draft) {
    draft.changeRun({ budgets: budgets.map(({ id }) => id) });
    yield* heedBudgets(draft);
  });
  return story;
}

test("the report that uses a budget up stops its own lane", () => {
  const story = budgeted([daily(4)]);
  const { lane } = story.claim("build a")!;
  const spend = (serial: number, cost_usd: number) =>
    story.decide((draft) =>
      recordProgress(draft, { lane, tokenHash: lane }, { serial, usage: { cost_usd, tokens: null }, work: null }),
    );
  expect([spend(1, 0.7), spend(2, 0.9), spend(3, 1)]).toEqual(["held", "held", "stop"]);
  expect(story.memory.budgets).toEqual([daily(5)]);
});

test("a lane that was opened before another run spent the rest is not given out", () => {
  const story = budgeted([daily(4)]);
  story.memory.budgets = [daily(5)];
  expect(story.claim("build a")).toBeNull();
  expect(story.run.status).toMatchObject({ reason: { remedy: { type: "raise_budget", budget: "token:ci" } } });
});

test("a lane is told the tightest of its plan's limit and its budgets", () => {
  const limitOf = (story: Story) => story.claim("build a")!.settings.limits.cost_usd;
  expect(limitOf(budgeted([daily(1), monthly(48)]))).toBe(2);
  expect(limitOf(budgeted([daily(1)], { limits: { cost_usd: 3 } }))).toBe(3);
  expect(limitOf(budgeted([]))).toBeUndefined();
});

test("a parked run names the budget that renews last, and goes on once none is used up", () => {
  const story = budgeted([daily(5), monthly(50)]);
  const after = (budgets: Story["memory"]["budgets"]) => {
    story.memory.budgets = budgets;
    story.decide(heedBudgets);
    return story.run.status;
  };
  expect(story.run.status).toMatchObject({ reason: { until: NEXT_MONTH.toISOString() } });
  expect(after([daily(5), monthly(0)])).toMatchObject({ reason: { until: TOMORROW.toISOString() } });
  expect(after([daily(0), monthly(0)])).toEqual({ state: "queued" });
});

test("a run that a person has paused stays paused when its budget renews", () => {
  const story = budgeted([daily(5)]);
  story.decide(pauseRun);
  story.memory.budgets = [daily(0)];
  story.decide(heedBudgets);
  expect(story.run.status).toEqual({ state: "paused" });
});
