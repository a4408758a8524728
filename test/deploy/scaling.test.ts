import { expect, test } from "vitest";
import { codesOf, expectLandedOnce, NO_BUDGET, task } from "../kit/index.ts";
import { Installation } from "./installation.ts";

const VALUES = { scheduler: { replicas: 1 }, workers: { slots: 2 } };
const tasks = (count: number) => Array.from({ length: count }, (_, index) => task(`t${index}`, { risk: "routine" }));

test("four workers finish a run of sleeping agents about four times as fast as one", { timeout: 400_000 }, async () => {
  const site = await Installation.start(VALUES);
  site.agent.on("build", "sleep 20; deliver");
  const secondsWith = async (workers: number) => {
    await site.scale("lane-worker", workers);
    await site.ready();
    const run = await site.submit({ target: `with-${workers}`, parallel: 16, tasks: tasks(16) });
    for await (const { type } of site.client.events(run)) expect(type).not.toBe("run.needs_human");
    const { created_at, ended_at } = await site.look(run);
    expect(site.repo.landed(`with-${workers}`)).toHaveLength(16);
    return (Date.parse(ended_at!) - Date.parse(created_at)) / 1000;
  };

  const [one, four] = [await secondsWith(1), await secondsWith(4)];
  console.info(`one worker: ${one} s; four: ${four} s; ${(one / four).toFixed(2)} times as fast`);
  expect(one / four).toBeGreaterThan(3.3);
});

test("going back to one worker in the middle of a run loses no work and spends no budget", async () => {
  const site = await Installation.start(VALUES);
  await site.scale("lane-worker", 4);
  // An agent that found its first half gone would write it again, with another lane's id.
  site.agent.on(
    "build",
    '[ -e $LANEWAY_TASK.txt ] || deliver "begun by $LANEWAY_LANE"; signal $LANEWAY_TASK; await go; deliver ended',
  );
  const plan = tasks(8);
  const run = await site.submit({ parallel: 8, limits: NO_BUDGET, tasks: plan });
  for (const { id } of plan) await site.agent.signalled(id);
  const firstLanes = (await site.client.lanes(run)).filter(({ kind }) => kind === "build");

  await site.scale("lane-worker", 1);
  site.agent.signal("go");

  await expectLandedOnce(site, run);
  expect(firstLanes).toHaveLength(8);
  for (const lane of firstLanes) expect(site.repo.read(`${lane.tasks[0]}.txt`)).toBe(`begun by ${lane.id}\nended`);
  const codes = await codesOf(site, run, "build");
  expect(codes.toSorted((a, b) => a!.localeCompare(b!))).toEqual([
    ...Array(8).fill("built"),
    ...Array(6).fill("lane.stopped"),
  ]);
});
