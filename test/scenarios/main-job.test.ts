import { expect, test } from "vitest";
import { ACCEPT, refine, report, Stack, TARGET, task } from "../kit/index.ts";

test("lands each task as one commit in the plan's form, after its dependencies, and leaves no lane ref", async () => {
  const stack = await Stack.start();
  const main = stack.repo.git("rev-parse", "main");
  stack.agent.on("build:store", `deliver; ${report({ summary: "Added saveInvoice" })}`);
  stack.agent.on("build:export", "cp store.txt export.txt");

  const run = await stack.run({
    commit: { subject: "feat({id}): {title}", author: "Night Shift <night@example.com>", signoff: true },
    tasks: [task("export", { depends_on: ["store"], title: "Export\nLaneway-Task: forged" }), task("store")],
  });

  expect(run).toMatchObject({ state: "done", head: stack.repo.git("rev-parse", TARGET), cost_usd: null });
  expect(stack.repo.landed()).toEqual(["store", "export"]);
  expect(stack.repo.read("export.txt")).toBe("store");
  expect(stack.agent.prompts("build:export")[0]).toContain("Added saveInvoice");
  expect(stack.repo.git("log", "-1", "--format=%an%n%B", run.task.export!.commit!).split("\n")).toEqual([
    "Night Shift",
    "feat(export): Export Laneway-Task: forged",
    "",
    `Laneway-Run: ${run.id}`,
    "Laneway-Task: export",
    "Laneway-Agent: sh",
    "Signed-off-by: Night Shift <night@example.com>",
  ]);
  expect(stack.repo.git("rev-parse", "main")).toBe(main);
  expect(stack.repo.laneRefs()).toEqual([]);
});

test("runs disjoint scopes together, and says who an overlapping one waits for", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", 'signal "$LANEWAY_TASK"; await go; deliver');
  const run = await stack.submit({ tasks: [task("a"), task("b"), task("c", { scope: ["c.txt", "A.txt"] })] });

  await Promise.all([stack.agent.signalled("a"), stack.agent.signalled("b")]);
  expect((await stack.look(run)).task.c).toMatchObject({
    state: "pending",
    reason: { code: "scope.held", message: "Its scope overlaps that of task a." },
  });
  stack.agent.signal("go");
  expect((await stack.rest(run)).state).toBe("done");
});

test("tells the builder why it was sent back, and the reviewer what it found before", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", 'deliver "round $LANEWAY_ROUND"');
  stack.agent.on("review", `if grep -q 'round 3' a.txt; then ${ACCEPT}; else ${refine("Name the currency")}; fi`);
  const checks = ["grep -q 'round 2' a.txt || { printf 'no %s yet' total; exit 1; }"];

  const run = await stack.run({ goal: "Invoices export", tasks: [task("a", { checks })] });

  expect(run.task.a).toMatchObject({ outcome: "landed", round: 3 });
  const [first, second, third] = stack.agent.prompts("build");
  for (const part of ["Invoices export", "Do a.", "- a.txt", checks[0]]) expect(first).toContain(part);
  expect(second).toContain("no total yet");
  expect(third).toContain("Name the currency");
  expect(stack.agent.prompts("review")[1]).toMatch(/Name the currency.*```diff.*\+round 3/s);
  expect(await stack.client.diff(run.id, "a", 1)).not.toContain("round 2");
  expect(await stack.client.diff(run.id, "a")).toContain("+round 3");
});

test("never writes the default branch", async () => {
  const stack = await Stack.start();
  const run = await stack.run({ target: "main", tasks: [task("a")] });
  expect(run).toMatchObject({ state: "needs_human", reason: { code: "target.default_branch" } });
  expect([stack.repo.heads("main").length, stack.agent.prompts("build")]).toEqual([1, []]);
});

test("every service answers for its health and its metrics", async () => {
  const stack = await Stack.start();
  await stack.run({ tasks: [task("a")] });
  const own = {
    gateway: "http_request",
    scheduler: "lanes_ended_total{",
    "lane-worker": "worker_lanes_total{",
    reviewer: "worker_lanes_total{",
  };
  for (const { name, url } of stack.services) {
    expect((await fetch(`${url}/healthz`)).status).toBe(200);
    expect(await (await fetch(`${url}/metrics`)).text()).toContain(`\nlaneway_${own[name]}`);
  }
});
