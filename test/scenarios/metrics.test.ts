import { expect, test } from "vitest";
import { ACCEPT, query, refine, report, scrape, Stack, task, until } from "../kit/index.ts";

test("every scheduler reports the same demand, and the reasons that the report gives for waiting", async () => {
  const stack = await Stack.start({ env: { LANEWAY_SLOTS: "1", LANEWAY_POOLS: "default,idle" } });
  const schedulers = [stack.service("scheduler"), await stack.start("scheduler")];
  stack.agent.on("build:stuck", report({ status: "blocked", question: "Which one?" }));
  stack.agent.on("build", "signal started; await go; deliver");
  const tasks = [
    task("stuck"),
    task("running"),
    task("unclaimed"),
    task("overlapping", { scope: ["running.txt"] }),
    task("dependent", { depends_on: ["running"] }),
  ];
  const run = await stack.submit({ parallel: 4, tasks });
  await stack.agent.signalled("started");

  const reasons = (await stack.look(run)).tasks.map(({ reason }) => reason?.code);
  expect(reasons).toEqual(["agent.blocked", undefined, "worker.unavailable", "scope.held", "dependency.open"]);
  for (const scheduler of schedulers) {
    const metrics = await scrape(scheduler);
    expect(metrics.by("laneway_lane_demand", "station")).toEqual({ build: 2 });
    expect(metrics.by("laneway_lanes", "state")).toEqual({ startable: 1, running: 1 });
    expect(metrics.by("laneway_runs", "state")).toEqual({ active: 1 });
    expect(metrics.by("laneway_tasks_waiting", "reason")).toEqual({
      needs_human: 1,
      "worker.unavailable": 1,
      "scope.held": 1,
      "dependency.open": 1,
    });
    expect(metrics.text).toContain('\nlaneway_lane_demand{pool="idle",station="build"} 0\n');
    expect(metrics.text).not.toContain(run);
  }

  const waiting = async () => (await scrape(schedulers[0]!)).by("laneway_tasks_waiting", "reason");
  await query(stack.databaseUrl, "UPDATE runs SET settings = jsonb_set(settings, '{parallel}', '2')");
  await query(stack.databaseUrl, "UPDATE lanes SET not_before = now() + interval '1 hour' WHERE state = 'startable'");
  expect(await waiting()).toEqual({ needs_human: 1, backing_off: 1, "parallel.full": 1, "dependency.open": 1 });
  await stack.client.pause(run);
  await until(async () => (await stack.client.lanes(run)).every(({ state }) => state === "ended"));
  expect(await waiting()).toEqual({ needs_human: 1, "run.waiting": 3, "dependency.open": 1 });
});

test("counts each lane, round, landing and dollar once", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", `deliver; ${report({ status: "changed", cost_usd: 0.25 })}`);
  stack.agent.on("review", `if [ $LANEWAY_ROUND = 1 ]; then ${refine("Again.")}; else ${ACCEPT}; fi`);
  await stack.run({ tasks: [task("a")] });

  const metrics = await until(async () => {
    const scraped = await scrape(stack.service("scheduler"));
    return scraped.by("laneway_tasks_done_total", "outcome").landed ? scraped : undefined;
  });
  expect(metrics.by("laneway_lanes_ended_total", "code")).toEqual({
    prepared: 1,
    built: 2,
    "review.rejected": 1,
    accepted: 1,
    landed: 1,
  });
  expect(metrics.by("laneway_lane_wait_seconds_count", "station")).toEqual({ build: 2, review: 2, land: 2 });
  expect(metrics.by("laneway_changes_refused_total", "code")).toEqual({ "review.rejected": 1 });
  expect(metrics.by("laneway_task_refine_rounds_sum", "pool")).toEqual({ default: 1 });
  expect(metrics.by("laneway_landing_batch_tasks_sum", "pool")).toEqual({ default: 1 });
  expect(metrics.by("laneway_agent_cost_usd_total", "kind")).toEqual({ build: 0.5 });
});

test("demand is absent, not 0, while Postgres cannot be reached", async () => {
  const stack = await Stack.start({ services: [] });
  const scheduler = await stack.launch("scheduler", { LANEWAY_DATABASE_URL: `${stack.databaseUrl}_absent` });
  const names = (await scrape(scheduler)).samples.map(({ name }) => name);
  expect(names).toContain("laneway_lanes_ended_total");
  expect(names).not.toContain("laneway_lane_demand");
});
