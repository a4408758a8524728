import { expect, test } from "vitest";
import { codesOf, expectLandedOnce, query, Stack, task, TcpProxy, until } from "../kit/index.ts";

/** A link to NATS that replaces text in what a service sends. Both texts are as long, so that NATS's sizes still hold. */
async function rewriting(stack: Stack, text: string, by: string, times = Infinity) {
  expect(by).toHaveLength(text.length);
  const proxy = await TcpProxy.before(stack.nats.url, (send) => (bytes) => {
    const sent = bytes.toString("latin1");
    send(sent.includes(text) && (times -= 1) >= 0 ? Buffer.from(sent.replaceAll(text, by), "latin1") : bytes);
  });
  return { LANEWAY_NATS_URL: proxy.url };
}

test("a released worker gets no lane with a setting that it would ignore, and the task says what it waits for", async () => {
  const stack = await Stack.start({ services: ["scheduler", "reviewer"] });
  await stack.start("lane-worker", await rewriting(stack, '"capabilities"', '"notSentAtAll"'));
  const run = await stack.submit({ fix: ["true"], tasks: [task("a")] });
  await until(async () => (await codesOf(stack, run, "build")).length === 1);

  // The same worker does a later run that needs nothing new, so it has looked at the first and passed it over.
  expect((await stack.run({ target: "plain", tasks: [task("b")] })).state).toBe("done");
  expect((await stack.look(run)).task.a!.reason).toMatchObject({ message: expect.stringContaining("knows fix") });

  await stack.start("lane-worker");
  await expectLandedOnce(stack, run);
});

test("a result that the scheduler does not know costs that one lane, at once", async () => {
  const stack = await Stack.start({ services: ["scheduler", "reviewer"] });
  await stack.start("lane-worker", await rewriting(stack, '"code":"built"', '"code":"newer"', 1));
  const run = await stack.submit({ tasks: [task("a")] });
  await expectLandedOnce(stack, run);
  expect(await codesOf(stack, run, "build")).toEqual(["worker.failed", "built"]);
});

test("a worker hands back an assignment that it cannot read, and claims kinds that the scheduler does not know", async () => {
  const stack = await Stack.start({ services: ["reviewer"] });
  await stack.start("scheduler", await rewriting(stack, '"maySplit"', '"renamedX"', 1));
  await stack.start("lane-worker", await rewriting(stack, '"curate"]', '"future"]'));
  const run = await stack.submit({ tasks: [task("a")] });
  await expectLandedOnce(stack, run);
  expect(await codesOf(stack, run, "build")).toEqual(["worker.failed", "built"]);
});

/** A stack fails its test for any error in its logs, and these are the point here. */
function takeErrors(stack: Stack) {
  const errors = stack.logs.filter(({ level }) => level >= 50);
  stack.logs.splice(0, Infinity, ...stack.logs.filter((line) => !errors.includes(line)));
  return new Set(errors.map(({ msg }) => msg));
}

test.for([
  ["one lane", "UPDATE runs SET base = NULL WHERE id = $1"],
  ["its run", "UPDATE runs SET settings = settings - 'breaker', base = NULL WHERE id = $1"],
])("a rule that throws costs %s, and holds up no other run", async ([, damage]) => {
  const stack = await Stack.start({ services: ["scheduler", "reviewer"] });
  const broken = await stack.submit({ target: "broken", limits: { deferrals: 0 }, tasks: [task("a")] });
  await until(async () => (await codesOf(stack, broken, "build")).length === 1);
  await query(stack.databaseUrl, damage, [broken]);

  const sound = await stack.submit({ tasks: [task("b")] });
  await stack.start("lane-worker");
  await expectLandedOnce(stack, sound);
  const { state, reason, task: tasks } = await stack.rest(broken);
  expect([state, [reason!.code, tasks.a!.reason!.code]]).toEqual([
    "needs_human",
    expect.arrayContaining(["rule.failed"]),
  ]);
  expect(takeErrors(stack)).toEqual(new Set(["a decision met an unexpected error"]));
});
