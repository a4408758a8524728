import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { DASHBOARD_FILES } from "../../deploy/dashboards/files.ts";
import { scratchFolder } from "../kit/index.ts";
import { CHART, render } from "./chart.ts";
import { ROOT, run } from "./programs.ts";

const CASES = "test/deploy/alert-cases.yaml";
const read = (file: string) => readFileSync(join(ROOT, file), "utf8");
const { rules } = parse(read(`${CHART}/alerts.yaml`)).groups[0];

test("each alert fires when it should and not before, as promtool sees it", async () => {
  expect((await run(["promtool", "test", "rules", CASES])).stdout).toContain("SUCCESS");
  const cases = parse(read(CASES)).tests.flatMap(({ alert_rule_test }) => alert_rule_test);
  for (const { alert } of rules) {
    const fires = cases
      .filter(({ alertname }) => alertname === alert)
      .map(({ exp_alerts }) => exp_alerts !== undefined);
    expect(new Set(fires), alert).toEqual(new Set([true, false]));
  }
});

test("each alert has an entry in the runbook, and each entry an alert", () => {
  const entries = [...read("docs/runbook.md").matchAll(/^## (\w+)$/gm)].map(([, name]) => name!);
  expect(rules.map(({ alert, annotations }) => [alert, annotations.runbook])).toEqual(
    entries.map((name) => [name, `docs/runbook.md#${name.toLowerCase()}`]),
  );
});

test("the chart's alerts watch only its own namespace, with its limit on cost", async () => {
  const manifests = await render({ monitoring: { alerts: true, costAlertUsdPerHour: 7.5 } });
  const { spec } = manifests.find(({ kind }) => kind === "PrometheusRule")!;
  const file = join(scratchFolder(), "rules.json");
  writeFileSync(file, JSON.stringify(spec));
  expect((await run(["promtool", "check", "rules", file])).stdout).toContain(`${rules.length} rules found`);

  const expressions = spec.groups[0].rules.map(({ expr }) => expr).join("\n");
  expect(new Set(expressions.match(/\{[^,}]*/g))).toEqual(new Set(['{namespace="agents"']));
  expect(expressions).toMatch(/cost_usd_total.* > 7\.5$/m);
});

test("the committed dashboards are what `pnpm dashboards` writes", () => {
  for (const { path, text } of DASHBOARD_FILES) expect(readFileSync(path, "utf8")).toBe(text);
});
