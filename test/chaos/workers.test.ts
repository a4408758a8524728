import { expect, test } from "vitest";
import { codesOf, expectLandedOnce, firstEnded } from "../kit/index.ts";
import { midRun } from "./mid-run.ts";

const WORKERS = [
  { name: "lane-worker", kind: "build", id: "a" },
  { name: "reviewer", kind: "review", id: "b" },
] as const;

test.for(WORKERS)("a $name is killed, and carries on from the home that it left", async ({ name, kind, id }) => {
  const { cluster, run } = await midRun({});
  await cluster.service(name).kill();
  cluster.agent.signal("go");
  await cluster.service(name).start();
  await expectLandedOnce(cluster, run);
  expect((await codesOf(cluster, run, kind, id))[0]).toBe("lease.expired");
});

test.for(WORKERS)("a $name is frozen, and its result is refused when it wakes", async ({ name, kind }) => {
  const { cluster, run } = await midRun({});
  cluster.service(name).freeze();
  cluster.agent.signal("go");
  await cluster.start(name);
  await expectLandedOnce(cluster, run);
  const report = await cluster.look(run);

  cluster.service(name).thaw();
  expect(await cluster.service(name).codeOf((await firstEnded(cluster, run, kind)).id)).toBe("lease.lost");
  expect(await cluster.look(run)).toEqual(report);
});
