import { expect, test } from "vitest";
import { codesOf, expectLandedOnce, lanesOf, NO_BUDGET, query, refine, report, Stack, task } from "../kit/index.ts";

const routine = (id: string, fields = {}) => task(id, { risk: "routine", ...fields });
const rateLimited = (retry_after: string) => report({ status: "rate_limited", retry_after });

test("a provider's limit holds that agent across its pool while others go on, and its lanes resume one by one", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", rateLimited("1h"));
  const first = await stack.submit({ limits: NO_BUDGET, tasks: [routine("a")] });
  const held = await stack.when(first, ({ task: { a } }) => a!.reason?.code === "agent.rate_limited");
  expect(Date.parse(held.task.a!.reason!.until!) - Date.now()).toBeGreaterThan(50 * 60_000);

  stack.agent.on("build", "deliver");
  const agents = { build: { command: ["dash", "-c", "echo other > other.txt"] } };
  const second = await stack.submit({
    target: "laneway/second",
    tasks: [routine("b"), routine("c"), routine("other", { agents })],
  });
  const { task: tasks } = await stack.when(second, ({ task: { other } }) => other!.state === "done");
  expect([tasks.b!.reason?.code, tasks.c!.reason?.code]).toEqual(["agent.rate_limited", "agent.rate_limited"]);
  expect(stack.agent.prompts("build")).toHaveLength(1);

  // The hour passes.
  await query(stack.databaseUrl, "UPDATE agent_holds SET until = now()");
  await expectLandedOnce(stack, first);
  expect((await stack.rest(second)).state).toBe("done");
  const resumed = [...(await lanesOf(stack, first, "build")), ...(await lanesOf(stack, second, "build"))]
    .filter(({ code, tasks: [id] }) => code === "built" && id !== "other")
    .map(({ claimed_at }) => Date.parse(claimed_at!))
    .toSorted((a, b) => a - b);
  expect(resumed.slice(1).map((at, index) => at - resumed[index]! >= 990)).toEqual([true, true]);
});

test("a provider's limit that outlasts limits.wait parks the run, and says until when", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", `deliver; ${rateLimited("2h")}`);
  const run = await stack.run({ limits: { wait: "1h" }, tasks: [task("a")] });
  expect(run).toMatchObject({
    state: "needs_human",
    reason: { code: "agent.rate_limited", until: expect.any(String) },
  });
  expect(stack.repo.read("a.txt", run.task.a!.work)).toBe("a");
});

test("a lane that no worker takes within limits.wait parks the run, and resume goes on", async () => {
  const stack = await Stack.start({ services: ["scheduler", "reviewer"], env: { LANEWAY_LEASE: "4s" } });
  const run = await stack.run({ limits: { wait: "3s" }, tasks: [routine("a")] });
  expect(run).toMatchObject({ state: "needs_human", reason: { code: "worker.unavailable" } });
  expect(run.reason!.message).toContain("build lane");

  await stack.start("lane-worker");
  await stack.client.resume(run.id);
  await expectLandedOnce(stack, run.id);
});

test("limits.lanes parks a run that goes round and round", async () => {
  const stack = await Stack.start();
  stack.agent.on("review", refine("Once more"));
  const run = await stack.run({ limits: { lanes: 3, refine_rounds: 50 }, tasks: [task("a")] });
  expect(run).toMatchObject({ state: "needs_human", reason: { code: "budget.exhausted" } });
  expect([stack.agent.prompts("build").length, stack.agent.prompts("review").length]).toEqual([2, 1]);
});

test("the breaker opens once different tasks fail in a row, lets running lanes finish, and is closed by resume", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", "echo 'no such model' >&2; exit 1");
  stack.agent.on("build:slow", "await go; deliver");
  const tasks = ["slow", "a", "b", "c", "d"].map((id) => routine(id));
  const run = await stack.submit({ parallel: 2, limits: { attempts: 1 }, breaker: { errors: 3 }, tasks });

  const halting = await stack.when(run, ({ reason }) => reason?.code === "breaker.open");
  expect(halting).toMatchObject({ state: "active", task: { slow: { state: "building" } } });
  stack.agent.signal("go");
  expect(await stack.rest(run)).toMatchObject({
    state: "needs_human",
    reason: { code: "breaker.open" },
    task: { slow: { outcome: "landed" }, d: { state: "pending" } },
  });

  stack.agent.on("build", "deliver");
  await stack.client.resume(run);
  await expectLandedOnce(stack, run);
});

test("the cost limit stops an agent in the middle of its lane, and keeps its work", async () => {
  const stack = await Stack.start();
  stack.agent.on(
    "build",
    'deliver; for cost in $(seq 1 1000); do report "{\\"cost_usd\\": $cost}"; echo burning; sleep 0.3; done',
  );
  const run = await stack.run({ limits: { cost_usd: 5 }, tasks: [task("a")] });
  expect(run).toMatchObject({ state: "needs_human", reason: { code: "budget.exhausted" } });
  expect(run.cost_usd).toBeGreaterThanOrEqual(5);
  expect(await codesOf(stack, run.id, "build")).toEqual(["lane.stopped"]);
  expect(stack.repo.read("a.txt", run.task.a!.work)).toBe("a");
});

test("the time limit stops an agent that never ends, and keeps its work", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", "deliver; while sleep 0.2; do echo busy; done");
  const run = await stack.run({ limits: { timeout: "5s", attempts: 1 }, tasks: [task("a")] });
  expect(run.task.a).toMatchObject({ state: "needs_human", reason: { code: "agent.timeout" } });
  expect(stack.repo.read("a.txt", run.task.a!.work)).toBe("a");
});
