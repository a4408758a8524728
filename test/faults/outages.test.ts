import { expect, test } from "vitest";
import {
  BusProxy,
  codesOf,
  expectLandedOnce,
  freshDatabase,
  leaseHasRunOut,
  NO_BUDGET,
  query,
  Stack,
  task,
  TcpProxy,
  until,
} from "../kit/index.ts";
import { migrate } from "@laneway/store";

test.for(["the scheduler", "NATS", "Postgres"])(
  "re-adopts a working agent after %s has been away for longer than a lease",
  async (absent) => {
    const stack = await Stack.start({ services: ["reviewer"], env: { LANEWAY_LEASE: "5s", LANEWAY_SLOTS: "1" } });
    const [workerBus, schedulerBus] = [await BusProxy.before(stack.nats.url), await BusProxy.before(stack.nats.url)];
    const postgres = await TcpProxy.before(stack.databaseUrl);
    const startScheduler = () => stack.start("scheduler", { ...schedulerBus.env, LANEWAY_DATABASE_URL: postgres.url });
    const [scheduler] = await Promise.all([startScheduler(), stack.start("lane-worker", workerBus.env)]);
    stack.agent.on("build:a", "signal started; await outage; echo said-in-the-outage; signal spoke; await go; deliver");
    const run = await stack.submit({
      limits: NO_BUDGET,
      tasks: [task("a"), task("b")].map((each) => ({ ...each, risk: "routine" })),
    });
    await stack.agent.signalled("started");

    const link = absent === "NATS" ? schedulerBus.link : postgres;
    if (absent === "the scheduler") await scheduler.stop();
    else link.cut();
    stack.agent.signal("outage");
    await Promise.all([stack.agent.signalled("spoke"), leaseHasRunOut(stack.databaseUrl)]);

    // The scheduler is back first. Each of its sweeps announces b, and finds the lease of a run out.
    workerBus.link.cut();
    const sweeps = schedulerBus.count("startable.build");
    if (absent === "the scheduler") await startScheduler();
    else link.mend();
    await until(() => schedulerBus.count("startable.build") >= sweeps + 2);
    workerBus.link.mend();
    stack.agent.signal("go");

    await expectLandedOnce(stack, run);
    expect(await codesOf(stack, run, "build", "a")).toEqual(["built"]);
    expect(await stack.client.log(run, (await stack.client.lanes(run, "a"))[0]!.id)).toContain("said-in-the-outage");
  },
);

async function readiness({ url }: { url: string }) {
  const response = await fetch(`${url}/readyz`);
  const { checks } = (await response.json()) as { checks: Record<string, string> };
  const failing = Object.keys(checks).filter((name) => checks[name] !== "ok");
  return { status: response.status, failing, checks, alive: (await fetch(`${url}/healthz`)).ok };
}

test("every service waits out an absent Postgres or NATS, at its start and later, and says so in /readyz", async () => {
  const stack = await Stack.start({ services: [] });
  const links = { postgres: await TcpProxy.before(stack.databaseUrl), nats: await TcpProxy.before(stack.nats.url) };
  const env = { LANEWAY_DATABASE_URL: links.postgres.url, LANEWAY_NATS_URL: links.nats.url };
  links.postgres.cut();
  links.nats.cut();
  const names = ["gateway", "scheduler", "lane-worker", "reviewer"] as const;
  const services = await Promise.all(names.map((name) => stack.launch(name, env)));
  const expectMissing = async (...missing: string[]) => {
    for (const service of services) {
      const usesPostgres = service.name === "gateway" || service.name === "scheduler";
      const failing = missing.filter((name) => usesPostgres || name === "nats");
      await expect
        .poll(() => readiness(service), { timeout: 60_000 })
        .toMatchObject({ status: failing.length > 0 ? 503 : 200, failing, alive: true });
    }
  };

  await expectMissing("postgres", "nats");
  links.nats.mend();
  await expectMissing("postgres");
  links.postgres.mend();
  await expectMissing();
  for (const [name, link] of Object.entries(links)) {
    link.cut();
    await expectMissing(name);
    link.mend();
    await expectMissing();
  }
  await expectLandedOnce(stack, await stack.submit({ tasks: [task("a")] }));
});

test("a scheduler waits for the migration that it needs, and stops being ready when the schema outgrows it", async () => {
  const url = await freshDatabase({ migrated: false });
  const stack = await Stack.start({ services: [] });
  const scheduler = await stack.launch("scheduler", { LANEWAY_DATABASE_URL: url });
  expect((await readiness(scheduler)).checks.postgres).toMatch(/has had 0 of \d+ migrations/);

  await migrate(url);
  await until(async () => (await readiness(scheduler)).status === 200);

  await query(url, "UPDATE schema_compatibility SET oldest_reader = 9999");
  expect((await readiness(scheduler)).checks.postgres).toContain("knows migration 9999");
});

test("a normal start logs no warning, even when the workers are up before the scheduler", async () => {
  const stack = await Stack.start({ services: [] });
  const bus = await BusProxy.before(stack.nats.url);
  await Promise.all([stack.start("lane-worker", bus.env), stack.start("reviewer", bus.env)]);
  await until(() => bus.count("claim") > 3);
  await stack.start("scheduler");
  await stack.run({ tasks: [task("a")] });
  expect(stack.logs.filter(({ level }) => level >= 40)).toEqual([]);
});
