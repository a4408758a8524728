import { once as firstEvent } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ACCEPT, refine, report, scrape, task, until } from "../kit/index.ts";
import { CHART, find, NAMESPACE, render } from "./chart.ts";
import { Installation, urlOf } from "./installation.ts";
import { ROOT, run } from "./programs.ts";
import { Prometheus } from "./prometheus.ts";

const VARIABLES = { namespace: NAMESPACE, pool: ".*", __range: "1h", __rate_interval: "1m" };

/** These pods have no sandbox, and so no confined lanes. The scenario of confinement sees this counter rise. */
const STAYS_AT_ZERO = /laneway_proxy_host_checks_total/;

/** A provider that leaves its answer to the test. */
async function slowProvider() {
  const server = createServer();
  await firstEvent(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const asked = firstEvent(server, "request").then(([, response]) => response as ServerResponse);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, asked };
}

/** Only built-in agents count tokens. This asks its provider, and plays back a review. It returns a PATH with it. */
function recordedReviewer(dir: string) {
  const transcript = join(ROOT, "libs/agents/src/claude/transcripts/accept.jsonl");
  mkdirSync(join(dir, "bin"));
  const ask = 'curl -s -o /dev/null -H "x-api-key: $ANTHROPIC_API_KEY" --json {} "$ANTHROPIC_BASE_URL/v1/messages"';
  const askInReview = `case "$*" in *stream-json*) ${ask};; esac`;
  writeFileSync(join(dir, "bin/claude"), `#!/bin/sh\n${askInReview}\ncat '${transcript}'\ncat >/dev/null\n`, {
    mode: 0o755,
  });
  return `${dir}/bin:${process.env.PATH}`;
}

/** Runs in which everything that the dashboards show happens, and lasts until Prometheus has seen it. */
async function eventfulWork(site: Installation, prometheus: Prometheus, asked: Promise<ServerResponse>) {
  const seen = (query: string) => until(async () => (await prometheus.query(`${query} > 0`)).length > 0);
  const once = (name: string, shell: string) => `[ -e $STAGE/signals/${name} ] || { signal ${name}; ${shell}; exit; }`;
  site.agent.on("build", `signal $LANEWAY_LANE; await go; deliver; ${report({ status: "changed", cost_usd: 0.5 })}`);
  site.agent.on("build:stuck", report({ status: "blocked", question: "Which one?" }));
  site.agent.on("review:a", `${once("refined", refine("Again."))}; ${ACCEPT}`);
  const flaky = 'mkdir "$0" 2>/dev/null && exit 1; true';
  const checks = [`sh -c '${flaky}' ${site.dir}/flaked`];
  const first = await site.submit({ checks, tasks: ["stuck", "a", "b", "c"].map((id) => task(id)) });
  await seen(
    'laneway_worker_slots{state="busy"} and on () laneway_tasks_waiting{reason="needs_human"} > 0 and on () laneway_lanes{state="startable"}',
  );

  await site.podsOf("lane-worker")[0]!.daemon.stop("SIGKILL");
  await site.scale("lane-worker", 1);
  await seen('laneway_lanes_ended_total{code="lease.expired"}');
  await seen('laneway_lanes{kind="build", state="running"}');
  await site.scale("lane-worker", 0);
  site.agent.signal("go");
  await site.scale("lane-worker", 1);
  await site.rest(first);

  site.agent.on("build:limited", `${once("limited", report({ status: "rate_limited", retry_after: "5s" }))}; deliver`);
  const agents = { build: site.agent.spec, review: "claude" };
  const secondId = await site.submit({ target: "second", agents, tasks: [task("limited")] });
  const response = await asked;
  await seen("laneway_proxy_open_requests");
  response.end("{}");
  const second = await site.rest(secondId);

  const plan = site.plan({ target: "nightly", tasks: [task("a")] });
  await site.client.call("addWatch", { body: { name: "yearly", cron: "0 3 29 2 *", plan } });
  await seen("laneway_watches");
  site.agent.on("build:crash", "exit 1");
  const third = await site.run({ target: "third", breaker: { errors: 1 }, tasks: [task("crash")] });
  expect([second.state, third.reason?.code]).toEqual(["done", "breaker.open"]);
  await seen("increase(laneway_breaker_trips_total[1h])");
  await seen('ALERTS{alertname="LanewayBreakerOpen"}');
  return [first, second.id, third.id];
}

test(
  "after real runs, every dashboard query shows something, and every alert has its series",
  { timeout: 400_000 },
  async () => {
    const site = new Installation();
    const provider = await slowProvider();
    const env = {
      PATH: recordedReviewer(site.dir),
      ANTHROPIC_API_KEY: "a-dummy-key",
      ANTHROPIC_BASE_URL: provider.url,
    };
    await site.render({ scheduler: { env: { LANEWAY_LEASE: "8s" } }, workers: { env } });
    await site.startBundledPostgres();
    await site.startServices();
    const prometheus = await Prometheus.scraping(site);
    const runs = await eventfulWork(site, prometheus, provider.asked);

    const dashboards = Object.values<string>(find(await render(), "ConfigMap", "dashboards").data).map((text) =>
      JSON.parse(text),
    );
    const targets = dashboards.flatMap(({ panels }) => panels.flatMap((panel) => panel.targets ?? []));
    expect([dashboards.length, targets.length > 30]).toEqual([2, true]);
    for (const { expr, legendFormat = "" } of targets) {
      const series = await prometheus.history(expr.replaceAll(/\$(\w+)/g, (_, name) => VARIABLES[name]));
      const isShown = (value: number) => (STAYS_AT_ZERO.test(expr) ? value === 0 : value > 0 && value < Infinity);
      const shown = series.filter(({ values }) => values.some(([, value]) => isShown(Number(value))));
      expect.soft(shown.length, expr).toBeGreaterThan(0);
      for (const [, label] of legendFormat.matchAll(/\{\{(\w+)\}\}/g))
        expect.soft(shown[0]?.metric, expr).toHaveProperty(label);
    }
    for (const { query } of dashboards.flatMap(({ templating }) => templating.list.slice(1))) {
      const [, series, label] = /^label_values\((.+), (\w+)\)$/.exec(query.replace("$namespace", NAMESPACE))!;
      expect((await prometheus.query(series!))[0]?.metric, query).toHaveProperty(label!);
    }

    const alerts = readFileSync(join(ROOT, CHART, "alerts.yaml"), "utf8");
    for (const [, metric, matchers] of alerts.matchAll(/(\w+)\{(namespace.*?)\}/g)) {
      // An exact match must find its series as it is. A pattern may name a failure that has not happened.
      const selector = `${metric}{${matchers!.replaceAll(/=~".*?"/g, '!=""')}}`;
      expect.soft(await prometheus.history(selector), selector).not.toEqual([]);
    }

    for (const pod of ["gateway", "scheduler", "lane-worker", "reviewer"].flatMap((role) => site.podsOf(role))) {
      const { text, samples } = await scrape({ url: urlOf(pod, "http") });
      await run(["promtool", "check", "metrics"], { input: text });
      const labels = samples.flatMap((sample) => Object.values(sample.labels));
      expect(labels.filter((value) => [...runs, "stuck", "crash"].some((id) => value.includes(id)))).toEqual([]);
    }
  },
);
