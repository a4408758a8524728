import { NO_USAGE, type AgentSpec } from "@laneway/domain";
import { expect, test } from "vitest";
import { claudeListPrices, readCostStatement } from "./claude/claude-cost.ts";
import { Spending } from "./spending.ts";

const REQUEST = { input: 1000, output: 100, cached: 0 };
const TWICE = { input: 2000, output: 200, cached: 0 };

function spendingOf(agent: AgentSpec) {
  const seen = { total: NO_USAGE };
  const listPrices = "use" in agent && agent.use === "claude" ? claudeListPrices : undefined;
  return Object.assign(seen, { spending: new Spending(agent, (total) => (seen.total = total), listPrices) });
}

test("a request that both the agent and the proxy have seen counts once, at the agent's price", () => {
  const seen = spendingOf({ use: "claude" });
  seen.spending.metered(REQUEST, "claude-sonnet-4-5");
  expect(seen.total).toEqual({ cost_usd: 0.0045, tokens: REQUEST });
  seen.spending.reported({ cost_usd: 0.004, tokens: REQUEST });
  expect(seen.total).toEqual({ cost_usd: 0.004, tokens: REQUEST });
});

test.each([
  [{ use: "claude" }, 0.004, 0.004 + 0.0045],
  [{ use: "codex", prices: { input: 2, output: 10 } }, null, 2 * 0.003],
  // With no prices at hand, it costs what the agent's own tokens have.
  [{ use: "opencode" }, 0.004, 2 * 0.004],
] as const)("a request that only the proxy has seen is added for %j", (agent, reportedCost, cost) => {
  const seen = spendingOf(agent);
  seen.spending.metered(REQUEST, "claude-sonnet-4-5");
  seen.spending.reported({ cost_usd: reportedCost, tokens: REQUEST });
  seen.spending.metered(REQUEST, "claude-sonnet-4-5");
  expect(seen.total).toEqual({ cost_usd: expect.closeTo(cost, 9), tokens: TWICE });
});

test("Claude Code's rounded counts are never taken for more than it has used", () => {
  const text = `Total cost: $1,234.50
    claude-haiku-4-5:  1.2m input, 7 output, 0 cache read, 0 cache write ($1.20)
    claude-opus-4-7:  2.0k input, 100 output, 800 cache read, 5 cache write ($0.01)`;
  expect(readCostStatement(text)).toEqual({ costUsd: 1234.5, tokens: { input: 1_151_955, output: 107, cached: 800 } });
});
