import { expect, test } from "vitest";
import { report, Stack, task } from "../kit/index.ts";

const split = (...tasks: object[]) => report({ status: "split", tasks });

test("a builder that guessed its scope wrong gets more once the lock is free, and keeps its work", async () => {
  const stack = await Stack.start();
  stack.agent.on("build:holder", "await asked; echo holder >> routes.txt");
  stack.agent.on(
    "build:asker",
    `if [ -e asker.txt ]; then echo asker >> routes.txt; else deliver; ${report({ status: "blocked", scope: ["routes.txt"] })}; fi`,
  );
  const id = await stack.submit({
    limits: { attempts: 1 },
    tasks: [task("holder", { scope: ["routes.txt"] }), task("asker")],
  });

  await stack.when(id, (run) => run.task.asker!.reason?.code === "scope.held");
  stack.agent.signal("asked");

  expect((await stack.rest(id)).state).toBe("done");
  expect([stack.repo.read("routes.txt"), stack.repo.read("asker.txt")]).toEqual(["holder\nasker", "asker"]);
  expect(stack.agent.prompts("build:asker")[1]).toContain("now also covers routes.txt");
});

test("a person widens a scope that was a wrong guess on retry", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", "echo x > a.txt; echo x > extra.txt");
  const parked = await stack.run({ tasks: [task("a")] });
  expect(parked.task.a!.reason!.code).toBe("scope.violation");

  await stack.client.retry(parked.id, "a", { scope: ["a.txt", "extra.txt"] });

  expect((await stack.rest(parked.id)).state).toBe("done");
  expect(stack.repo.read("extra.txt")).toBe("x");
});

test("with one place, dependents wait for every part of a nested split, and parts inherit checks and risk", async () => {
  const stack = await Stack.start();
  stack.agent.on(
    "build:big",
    split({ id: "left", scope: ["left.txt"], risk: "routine" }, { id: "mid", scope: ["deep.txt"] }),
  );
  stack.agent.on("build:mid", split({ id: "deep" }));
  stack.agent.on("build:after", "cat left.txt deep.txt > after.txt");
  const big = task("big", { scope: ["left.txt", "deep.txt"], checks: ["test -e README.md"] });

  const run = await stack.run({ parallel: 1, tasks: [big, task("after", { depends_on: ["big"] })] });

  expect([run.task.big!.outcome, run.task.mid!.outcome, run.task.deep!.parent]).toEqual(["split", "split", "mid"]);
  expect(stack.repo.read("after.txt")).toBe("left\ndeep");
  expect(stack.agent.prompts("review:left")).toEqual([expect.stringContaining("test -e README.md")]);
});

test("refuses growth that leaves the scope, makes a cycle, is too wide or reaches for secrets, and says why", async () => {
  const stack = await Stack.start();
  const requests = {
    stray: [split({ id: "s", scope: ["elsewhere"] }), /must stay inside stray\.txt/],
    circle: [split({ id: "c", depends_on: ["waiter"] }), /cycle/],
    loop: [report({ status: "blocked", depends_on: ["follower"] }), /cycle/],
    ghost: [report({ status: "blocked", depends_on: ["nobody"] }), /no task "nobody"/],
    wide: [split(...Array.from({ length: 9 }, (_, index) => ({ id: `w${index}` }))), /at most 8 parts/],
    thief: [split({ id: "t", checks: [{ run: "env", secrets: ["NPM_TOKEN"] }] }), /secrets/],
  } as const;
  for (const [id, [shell]] of Object.entries(requests)) stack.agent.on(`build:${id}`, shell);
  const waiting = [task("waiter", { depends_on: ["circle"] }), task("follower", { depends_on: ["loop"] })];

  const run = await stack.run({
    limits: { attempts: 2 },
    tasks: [...Object.keys(requests).map((id) => task(id)), ...waiting],
  });

  expect(run.tasks).toHaveLength(8);
  for (const [id, [, why]] of Object.entries(requests)) {
    expect(run.task[id]!.reason).toMatchObject({ code: "growth.refused", message: expect.stringMatching(why) });
    expect(stack.agent.prompts(`build:${id}`)[1]).toMatch(why);
  }
});

test("splits stop at three levels, and `lanes` bounds whatever agents add", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", `report '{"status":"split","tasks":[{"id":"'$LANEWAY_TASK'x"}]}'`);
  const deep = await stack.run({ limits: { attempts: 1 }, tasks: [task("a")] });
  expect(deep.task.axxx!.reason!.message).toContain("3 levels deep");

  const bounded = await stack.run({ limits: { lanes: 2 }, tasks: [task("b")] });
  expect([bounded.reason!.code, bounded.tasks.length]).toEqual(["budget.exhausted", 3]);
});

test("a task that has used up its attempts goes to the plan agent once, and then to a person", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", `grep -q 'Try the small way' "$PROMPT" && [ "$LANEWAY_TASK" = saved ] && deliver`);
  stack.agent.on("plan", `report '{"tasks":[{"id":"'$LANEWAY_TASK'","prompt":"Try the small way"}]}'`);
  const agents = { build: stack.agent.spec, plan: stack.agent.spec };

  const run = await stack.run({ agents, limits: { attempts: 1 }, tasks: [task("saved"), task("lost")] });

  expect([run.task.saved!.outcome, run.task.lost!.reason!.code]).toEqual(["landed", "agent.failed"]);
  expect([stack.agent.prompts("plan:lost").length, stack.agent.prompts("build:lost").length]).toEqual([1, 2]);
});
