import { pause } from "@laneway/runtime";
import { expect, test } from "vitest";
import { expectLandedOnce, leaseHasRunOut, NO_BUDGET, type Cluster } from "../kit/index.ts";
import { LEASE_MS, midRun } from "./mid-run.ts";

/** Under `NO_BUDGET`, so a lease that expired would also have parked its task. */
async function expectUndisturbed(cluster: Cluster, run: string) {
  cluster.agent.signal("go");
  await expectLandedOnce(cluster, run);
  expect([cluster.agent.prompts("build").length, cluster.agent.prompts("review").length]).toEqual([3, 3]);
}

test("a run goes on to its end without a gateway, whether that is killed or frozen", async () => {
  const { cluster, run } = await midRun(NO_BUDGET);
  const gateway = cluster.service("gateway");
  await gateway.kill();
  await gateway.start();
  gateway.freeze();
  cluster.agent.signal("go");
  await expect.poll(() => cluster.repo.landed(), { timeout: 100_000, interval: 250 }).toHaveLength(3);
  gateway.thaw();
  await expectUndisturbed(cluster, run);
});

test("the only scheduler is killed for longer than a lease, and no lane is lost", async () => {
  const { cluster, run } = await midRun(NO_BUDGET);
  await cluster.service("scheduler").kill();
  await leaseHasRunOut(cluster.databaseUrl);
  await cluster.service("scheduler").start();
  await expectUndisturbed(cluster, run);
});

test("the only scheduler is frozen for longer than a lease, and no lane is lost", async () => {
  const { cluster, run } = await midRun(NO_BUDGET);
  cluster.service("scheduler").freeze();
  await leaseHasRunOut(cluster.databaseUrl);
  cluster.service("scheduler").thaw();
  await expectUndisturbed(cluster, run);
});

test.for(["kill", "freeze"] as const)("the other scheduler carries the run after a %s of one", async (fault) => {
  const { cluster, run } = await midRun(NO_BUDGET, ["scheduler", "scheduler", "lane-worker", "reviewer"]);
  await cluster.service("scheduler")[fault]();
  await expectUndisturbed(cluster, run);
});

test.for(["nats", "postgres"] as const)(
  "%s crashes and is back after more than a lease, and no lane is lost",
  async (server) => {
    const { cluster, run } = await midRun(NO_BUDGET);
    await cluster[server].kill();
    // The length of the outage is the fault, and without Postgres nothing else can tell that a lease has passed.
    await pause(1.5 * LEASE_MS);
    await cluster[server].start();
    await Promise.all(cluster.services.map((service) => service.ready()));
    await expectUndisturbed(cluster, run);
  },
);

test("the whole machine sleeps for longer than a lease, and no lane is lost", async () => {
  const { cluster, run } = await midRun(NO_BUDGET);
  for (const service of cluster.services) service.freeze();
  await leaseHasRunOut(cluster.databaseUrl);
  for (const service of cluster.services) service.thaw();
  await expectUndisturbed(cluster, run);
});
