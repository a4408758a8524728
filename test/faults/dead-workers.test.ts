import { expect, test } from "vitest";
import {
  Cluster,
  codesOf,
  expectLandedOnce,
  firstEnded,
  lanesOf,
  NO_BUDGET,
  Stack,
  stickLandingPush,
  task,
  TcpProxy,
  until,
} from "../kit/index.ts";

const env = { LANEWAY_LEASE: "4s" };
/** The first builder leaves half of the work and never finishes. The next one adds the rest. */
const HALF_THEN_REST = "if [ -e a.txt ]; then deliver rest; else deliver half; signal started; await never; fi";

test("another worker continues from the last checkpoint of one that was killed", async () => {
  const cluster = await Cluster.start({ env });
  cluster.agent.on("build", HALF_THEN_REST);
  const run = await cluster.submit({ limits: { checkpoint: "200ms" }, tasks: [task("a")] });
  await cluster.when(run, ({ task: { a } }) => a!.work && cluster.repo.read("a.txt", a!.work));

  await cluster.service("lane-worker").kill();
  await cluster.start("lane-worker");

  await expectLandedOnce(cluster, run);
  expect(cluster.repo.read("a.txt")).toBe("half\nrest");
  expect(await codesOf(cluster, run, "build")).toEqual(["lease.expired", "built"]);
});

test("on SIGTERM a worker saves its lane, hands it back and exits with 0, at no cost to the task", async () => {
  const cluster = await Cluster.start();
  cluster.agent.on("build", HALF_THEN_REST);
  const run = await cluster.submit({ limits: NO_BUDGET, tasks: [task("a")] });
  await cluster.agent.signalled("started");

  const worker = cluster.service("lane-worker");
  expect(await worker.terminate()).toBe(0);
  expect(await codesOf(cluster, run, "build")).toEqual(["lane.stopped", null]);
  await cluster.start("lane-worker");

  await expectLandedOnce(cluster, run);
  expect(cluster.repo.read("a.txt")).toBe("half\nrest");
  expect(worker.logs.at(-1)?.msg).toBe("stopped");
});

test("a lander that is killed in the middle of its push lands once, as the report says", async () => {
  const cluster = await Cluster.start({ env });
  stickLandingPush(cluster, "pre-receive", "target");
  const run = await cluster.submit({ tasks: [task("a")] });
  await cluster.agent.signalled("stuck");

  await cluster.service("reviewer").kill();
  cluster.agent.signal("unstuck");
  await cluster.start("reviewer");

  await expectLandedOnce(cluster, run);
  expect(await codesOf(cluster, run, "land")).toEqual(["lease.expired", "landed"]);
});

async function withWorkerOnLink(settings = {}) {
  const stack = await Stack.start({ env: { ...env, ...settings }, services: ["scheduler", "reviewer"] });
  const link = await TcpProxy.before(stack.nats.url);
  return { stack, link, worker: await stack.start("lane-worker", { LANEWAY_NATS_URL: link.url }) };
}

test.for(["reassigned", "cancelled"])(
  "refuses the result of a worker that comes back after its task was %s",
  async (fate) => {
    const { stack, link } = await withWorkerOnLink();
    stack.agent.on("build", "signal started; await cut-off; deliver stale");
    const run = await stack.submit({ tasks: [task("a")] });
    await stack.agent.signalled("started");
    link.cut();
    stack.agent.signal("cut-off");
    await until(() => stack.repo.laneRefs().length > 0);

    stack.agent.on("build", "signal reassigned; await go; deliver fresh");
    await stack.start("lane-worker");
    if (fate === "cancelled") await stack.client.cancel(run);
    const stale = await firstEnded(stack, run, "build");
    if (fate === "reassigned") await stack.agent.signalled("reassigned");
    link.mend();
    const ending = await until(() => stack.logs.find(({ msg, lane }) => msg === "lane ended" && lane === stale.id));
    stack.agent.signal("go");

    expect(ending.code).toBe("lease.lost");
    const { state } = await stack.rest(run);
    expect([state, stack.repo.read("a.txt")]).toEqual(fate === "cancelled" ? ["cancelled", null] : ["done", "fresh"]);
  },
);

test("a drain waits for a bus that comes back within the grace period, and then costs nothing", async () => {
  const { stack, link, worker } = await withWorkerOnLink({ LANEWAY_LEASE: "1h" });
  stack.agent.on("build", HALF_THEN_REST);
  const run = await stack.submit({ limits: NO_BUDGET, tasks: [task("a")] });
  await stack.agent.signalled("started");

  link.cut();
  const stopped = worker.stop();
  await until(() => stack.repo.laneRefs().length > 0);
  link.mend();
  await Promise.all([stopped, stack.start("lane-worker")]);

  await expectLandedOnce(stack, run);
  expect(stack.repo.read("a.txt")).toBe("half\nrest");
});

test("a drain ends although the bus stays down, with the work on the lane's ref and the lane left to its lease", async () => {
  const { stack, link, worker } = await withWorkerOnLink({ LANEWAY_GRACE: "3s" });
  stack.agent.on("build", HALF_THEN_REST);
  const run = await stack.submit({ tasks: [task("a")] });
  await stack.agent.signalled("started");

  link.cut();
  await worker.stop();

  expect(stack.repo.read("a.txt", await until(() => stack.repo.laneRefs()[0]))).toBe("half");
  await firstEnded(stack, run, "build");
  expect(await lanesOf(stack, run, "build")).toMatchObject([{ code: "lease.expired" }, { state: "startable" }]);
});
