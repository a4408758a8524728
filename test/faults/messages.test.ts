import { expect, test } from "vitest";
import {
  BusProxy,
  codesOf,
  expectLandedOnce,
  NO_BUDGET,
  report,
  Stack,
  task,
  until,
  type BusMessage,
  type ServiceName,
} from "../kit/index.ts";

async function behindProxy(services: ServiceName[], env = {}) {
  const stack = await Stack.start({ services: [], env });
  const bus = await BusProxy.before(stack.nats.url);
  await Promise.all(services.map((name) => stack.start(name, bus.env)));
  return { stack, bus };
}

test("builds and lands each task once under two schedulers, while messages are repeated, dropped and cut off", async () => {
  const { stack, bus } = await behindProxy(["scheduler", "scheduler", "lane-worker", "lane-worker", "reviewer"]);
  bus.intercept = ({ name, deliver }) => {
    if (bus.count(name) % 7 === 2) return;
    deliver();
    deliver();
  };
  stack.agent.on("build:c", "signal halfway; await go; deliver");
  const tasks = [task("a"), task("b"), task("c", { depends_on: ["a"] }), task("d", { depends_on: ["b", "c"] })];
  const run = await stack.submit({ tasks });

  await stack.agent.signalled("halfway");
  bus.link.cut();
  stack.agent.signal("go");
  bus.link.mend();

  await expectLandedOnce(stack, run);
  expect(tasks.map(({ id }) => stack.agent.prompts(`build:${id}`).length)).toEqual([1, 1, 1, 1]);
});

test("changes nothing when a request is repeated because its reply was lost", async () => {
  const { stack, bus } = await behindProxy(["scheduler", "lane-worker", "reviewer"]);
  const lost = new Set<string>();
  const worthLosing = /"assigned"|"accepted":true|"recorded":true|"stored":true/;
  bus.intercept = ({ name, body, deliver }) => {
    // The second finish is the builder's, which carries the cost.
    const isFirst = name === "finish reply" ? bus.count(name) === 2 : !lost.has(name);
    if (name.endsWith(" reply") && isFirst && worthLosing.test(body)) lost.add(name);
    else deliver();
  };
  stack.agent.on("build", `echo said-once; deliver; ${report({ cost_usd: 2 })}`);

  const run = await stack.submit({ limits: NO_BUDGET, tasks: [task("a", { risk: "routine" })] });

  await expectLandedOnce(stack, run);
  expect([...lost].toSorted()).toEqual(["candidate reply", "claim reply", "finish reply", "log reply"]);
  const lanes = await stack.client.lanes(run);
  expect(lanes.map(({ code }) => code)).toEqual(["prepared", "built", "accepted", "landed"]);
  expect((await stack.client.log(run, lanes[1]!.id)).match(/said-once/g)).toHaveLength(1);
  expect((await stack.look(run)).cost_usd).toBe(2);
});

test("finds the lane that a claim has won after it timed out and was answered with none", async () => {
  const { stack, bus } = await behindProxy(["scheduler", "reviewer"], { LANEWAY_LEASE: "1h" });
  const isBuilders = ({ name, body }: BusMessage) => name === "claim" && body.includes("lane-worker@");
  const claims: BusMessage[] = [];
  bus.intercept = (message) => {
    if (isBuilders(message) && claims.push(message) === 1) return;
    // Nothing tells the builder to look for work.
    if (message.name !== "startable.build") message.deliver();
  };
  await stack.start("lane-worker", bus.env);
  await until(() => claims.length > 1);

  bus.intercept = (message) => {
    if (!isBuilders(message) && message.name !== "startable.build") message.deliver();
  };
  const run = await stack.submit({ limits: NO_BUDGET, tasks: [task("a")] });
  await stack.when(run, ({ task: { a } }) => a!.state === "building");
  claims[0]!.deliver();
  await stack.when(run, ({ task: { a } }) => a!.reason === null);
  bus.intercept = (message) => message.deliver();

  await expectLandedOnce(stack, run);
});

test("keeps its lease while a frozen replica swallows seven heartbeats in eight", async () => {
  const { stack, bus } = await behindProxy(["scheduler", "lane-worker"], { LANEWAY_LEASE: "4s" });
  await stack.start("reviewer");
  bus.intercept = ({ name, deliver }) => {
    if (name !== "heartbeat" || bus.count(name) % 8 === 0) deliver();
  };
  stack.agent.on("build", "await go; deliver");
  const run = await stack.submit({ limits: NO_BUDGET, tasks: [task("a")] });

  await until(() => bus.count("heartbeat reply") >= 3 || bus.count("heartbeat") > 24);
  stack.agent.signal("go");

  await expectLandedOnce(stack, run);
  expect(await codesOf(stack, run, "build")).toEqual(["built"]);
});
