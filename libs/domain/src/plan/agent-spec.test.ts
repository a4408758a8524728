import { expect, test } from "vitest";
import { agentName } from "./agent-spec.ts";
import { checkPlan } from "./check-plan.ts";

const check = (build: unknown, fields: object = {}) =>
  checkPlan({ agents: { build }, tasks: [{ id: "a" }], ...fields });
const prices = { input: 2, output: 8 };

test.each([
  ["claude", { use: "claude" }],
  [
    { use: "codex", model: 5.1, prices: { input: "2", output: 8 } },
    { use: "codex", model: "5.1", prices },
  ],
  [{ acp: "my-agent" }, { acp: ["my-agent"] }],
])("reads the agent %j, and reads its own reading alike", (written, build) => {
  expect(check(written)).toMatchObject({ plan: { agents: { build } } });
  expect(check(build)).toEqual(check(written));
});

test.each([
  ["cladue", "must be claude or codex or gemini or opencode"],
  [{ use: "cladue" }, "must be claude or codex"],
  [{ use: "claude", modle: "opus" }, "Did you mean model?"],
  [{ comand: ["x"] }, "Did you mean command?"],
  [{ use: "claude", model: "--help" }, "no dash first"],
  [{ use: "codex", prices: { input: 1 } }, "Add output"],
  [{ acp: [] }, "must list at least 1"],
  [{ model: "opus" }, "Add use"],
])("says how to mend the agent %j", (written, fix) => {
  expect(check(written)).toMatchObject({ problems: [{ fix: expect.stringContaining(fix) }] });
});

test("refuses a cost limit for each agent that reports no cost and has no prices", () => {
  const limits = { cost_usd: 5 };
  const tasks = [{ id: "a", agents: { build: "opencode", review: { acp: ["x"] } } }];
  expect(check("codex", { limits, tasks })).toMatchObject({
    problems: [
      { path: ["agents", "build"], fix: expect.stringContaining("{use: codex, prices:") },
      { path: ["tasks", 0, "agents", "review"] },
    ],
  });
  for (const agent of ["claude", { use: "gemini", prices }, { command: ["x"] }])
    expect(check(agent, { limits })).toHaveProperty("plan");
});

test("names each model apart, so that one's limit does not hold another", () => {
  expect([{ use: "claude" as const }, { use: "claude" as const, model: "opus" }].map(agentName)).toEqual([
    "claude",
    "claude (opus)",
  ]);
});
