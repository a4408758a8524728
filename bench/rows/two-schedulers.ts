import { cpus } from "node:os";
import type { Cluster } from "../../test/kit/index.ts";
import type { Figure } from "../figures.ts";
import { spanOf, startControlPlane, tasksNamed, untilDone } from "../runs.ts";
import { simulatedWorkers } from "../simulated-worker.ts";

const RUNS = 16;
const TASKS = 200;
const TASKS_TO_WARM_UP = 50;
const WORKERS_PER_STATION = 4;

function processorTime() {
  const all = cpus().map(({ times: spent }) => spent);
  const sum = (values: number[]) => values.reduce((a, b) => a + b);
  return { idle: sum(all.map(({ idle }) => idle)), total: sum(all.flatMap((spent) => Object.values(spent))) };
}

async function throughput(cluster: Cluster, name: string, tasks = TASKS) {
  const before = processorTime();
  const submit = (index: number) => cluster.submit({ target: `${name}-${index}`, tasks: tasksNamed("t", tasks) });
  const runs = await Promise.all(Array.from({ length: RUNS }, (_, index) => submit(index)));
  for (const run of runs) await untilDone(cluster, run);
  const after = processorTime();
  const { lanes, ms } = await spanOf(cluster, runs);
  const busy = 1 - (after.idle - before.idle) / (after.total - before.total);
  return { perSecond: (1000 * lanes) / ms, busy };
}

export async function twoSchedulers(): Promise<Figure[]> {
  const cluster = await startControlPlane();
  for (let worker = 0; worker < WORKERS_PER_STATION; worker += 1) await simulatedWorkers(cluster.nats.url, RUNS);
  await throughput(cluster, "warm-one", TASKS_TO_WARM_UP);
  const one = await throughput(cluster, "one");
  await cluster.start("scheduler");
  await throughput(cluster, "warm-two", TASKS_TO_WARM_UP);
  const two = await throughput(cluster, "two");
  return [
    { name: "Lanes a second, over one scheduler's", value: two.perSecond / one.perSecond, unit: "×" },
    { name: "Lanes a second with one", value: one.perSecond },
    { name: "Cores busy with one", value: 100 * one.busy, unit: "%" },
    { name: "Cores busy with two", value: 100 * two.busy, unit: "%" },
  ];
}
