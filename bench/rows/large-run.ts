import { once } from "node:events";
import type { Cluster } from "../../test/kit/index.ts";
import { median, ms, times, type Row } from "../figures.ts";
import { spanOf, startControlPlane, tasksNamed, untilDone } from "../runs.ts";
import { simulatedWorkers } from "../simulated-worker.ts";

const SMALL = 200;
const LARGE = 20_000;
const WAITING = 10_000;
const PARALLEL = 8;
/** The first of them warm the scheduler up, which the median passes over. */
const SMALL_RUNS = 7;

async function msPerLane(cluster: Cluster, name: string, flowing: number, waiting = 0) {
  // The first of these never ends, and the rest are more urgent than anything that can start.
  const queue = tasksNamed("hot", waiting, () => ({ scope: ["hot.txt"], priority: 1 }));
  const tasks = [...queue, ...tasksNamed("t", flowing)];
  const run = await cluster.submit({ target: name, parallel: PARALLEL + Math.sign(waiting), tasks });
  await untilDone(cluster, run, flowing);
  const span = await spanOf(cluster, [run]);
  return span.ms / span.lanes;
}

export async function largeRun(): Promise<Row> {
  const cluster = await startControlPlane();
  await simulatedWorkers(cluster.nats.url, PARALLEL + 1, {
    work: ({ taskId }, lease) => taskId === "hot0" && once(lease.signal, "abort"),
  });
  const smallRuns = [];
  for (let run = 0; run < SMALL_RUNS; run += 1) smallRuns.push(await msPerLane(cluster, `small-${run}`, SMALL));
  const small = median(smallRuns);
  const large = await msPerLane(cluster, "large", LARGE);
  const blocked = await msPerLane(cluster, "blocked", LARGE - WAITING, WAITING);
  return {
    measured: `${times(large / small)}; ${times(blocked / small)}`,
    detail: `${ms(large)}, and ${ms(blocked)} with ${WAITING.toLocaleString("en")} waiting, against ${ms(small)}`,
  };
}
