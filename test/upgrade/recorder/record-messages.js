// Runs in the released checkout, with its own test kit. It listens in on the bus while the released services do a run,
// and keeps the first request and the first reply of each sort.
import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ACCEPT, BusProxy, refine, report, Stack, task } from "../kit/index.ts";

test("records the bus", async () => {
  const stack = await Stack.start({ services: [] });
  const bus = await BusProxy.before(stack.nats.url);
  const firstOfEachSort = new Map();
  bus.intercept = ({ name, body, deliver }) => {
    deliver();
    if (!body.includes("{") || name.startsWith("laneway.")) return;
    const json = body.slice(body.indexOf("{")).replaceAll(stack.dir, "/srv");
    const message = JSON.parse(json.replaceAll(/@[^":]+:\d+/g, "@host:1"));
    const sort = [name, message.result?.code, message.value?.status, message.value?.assignment?.kind].join();
    if (!firstOfEachSort.has(sort)) firstOfEachSort.set(sort, { name, message });
  };
  const env = { ...bus.env, LANEWAY_LEASE: "3s" };
  await Promise.all(["scheduler", "lane-worker", "reviewer"].map((name) => stack.start(name, env)));

  stack.agent.on("plan", report({ tasks: [task("a"), task("why", { mode: "advise" })] }));
  stack.agent.on("build", `echo Thinking; sleep 1; deliver; ${report({ summary: "Wrote it.", cost_usd: 0.25 })}`);
  stack.agent.on("advise", "echo Because.");
  stack.agent.on("review", `if [ "$LANEWAY_ROUND" = 1 ]; then ${refine("Name the year")}; else ${ACCEPT}; fi`);
  stack.agent.on("final_review", ACCEPT);
  expect((await stack.run({ goal: "A shop", checks: ["true"] })).state).toBe("done");

  writeFileSync(
    process.env.RECORDING,
    [...firstOfEachSort.values()].map((each) => `${JSON.stringify(each)}\n`).join(""),
  );
});
