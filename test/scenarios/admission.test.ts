import { existsSync, mkdirSync, readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { reservePorts } from "@laneway/process";
import { expect, onTestFinished, test } from "vitest";
import { Stack, task, until } from "../kit/index.ts";

test("build output does not pile up from lane to lane, and a stopped worker leaves no slot", async () => {
  const stack = await Stack.start({ files: { ".gitignore": "out\n" }, env: { LANEWAY_SLOTS: "2" } });
  const litter = `test ! -e out && test -z "$(ls "$TMPDIR")" && mkdir -p out/deep && touch out/deep/file "$TMPDIR/file" && chmod -R a-w out`;
  stack.agent.on("build", `${litter} && deliver`);
  const tasks = Array.from({ length: 8 }, (_, index) => task(`t${index}`, { risk: "routine" }));

  const run = await stack.run({ limits: { attempts: 1, refine_rounds: 0 }, checks: [litter], tasks });

  expect(run.state).toBe("done");
  const worker = stack.service("lane-worker");
  expect(readdirSync(join(worker.home, "slots")).length).toBeLessThanOrEqual(2);
  await worker.stop();
  expect(readdirSync(join(worker.home, "slots"))).toEqual([]);
});

test("a worker that is short of disk or memory takes no lane and says so, and another does the work", async () => {
  const stack = await Stack.start({ services: ["scheduler", "reviewer"] });
  const short = [
    await stack.start("lane-worker", { LANEWAY_MIN_FREE_DISK_MB: "1000000000" }),
    await stack.start("lane-worker", { LANEWAY_MIN_FREE_MEMORY_MB: "1000000000" }),
  ];
  const run = await stack.submit({ tasks: [task("a")] });
  await stack.when(run, (outcome) => /^worker\.low_(disk|memory)$/.test(outcome.task.a!.reason?.code ?? ""));

  for (const low of ["disk", "memory"])
    await until(() => stack.logs.some(({ msg }) => msg.startsWith(`${low} is low`)));
  for (const { url } of short) expect(await (await fetch(`${url}/metrics`)).text()).toMatch(/state="blocked".*} 4/);

  await stack.start("lane-worker");
  expect((await stack.rest(run)).state).toBe("done");
  expect(short.map(({ home }) => readdirSync(home))).toEqual([[], []]);
});

test("a worker clears away a dead worker's slots and unused mirrors, but not a live worker's slots", async () => {
  const stack = await Stack.start({ services: [] });
  const home = join(stack.dir, "shared-home");
  const [dead, live] = [await reservePorts(10), await reservePorts(10)];
  onTestFinished(() => live.release());
  await dead.release();
  const [orphan, busy] = [dead, live].map(({ first }) => join(home, "slots", String(first), "tree"));
  const mirror = join(home, "lane-worker-mirrors/unused.git");
  for (const folder of [orphan!, busy!, mirror]) mkdirSync(folder, { recursive: true });
  utimesSync(mirror, 0, 0);

  await stack.start("lane-worker", { LANEWAY_HOME: home });

  await until(() => !existsSync(mirror));
  expect(readdirSync(join(home, "slots"))).toEqual([String(live.first)]);
});
