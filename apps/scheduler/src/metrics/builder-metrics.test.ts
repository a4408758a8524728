import { Registry } from "prom-client";
import { expect, test } from "vitest";
import { BuilderMetrics } from "./builder-metrics.ts";

test("however many agents and models plans name, the labels stay few and hold no command", async () => {
  const registry = new Registry();
  const metrics = new BuilderMetrics(registry);
  for (let number = 0; number < 100; number += 1) {
    for (const agent of [`claude (model-${number})`, `agent --key ${number}`])
      metrics.ended({ kind: "build", pool: "default", agent, usage: { cost_usd: 1 } });
  }
  const { values } = await registry.getSingleMetric("laneway_builder_cost_usd_total").get();
  expect(values).toHaveLength(22);
  expect(values.filter(({ value }) => value > 1)).toMatchObject([
    { labels: { agent: "custom" }, value: 100 },
    { labels: { agent: "claude", model: "other" }, value: 80 },
  ]);
});
