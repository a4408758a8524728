import { cpus } from "node:os";
import type { Cluster } from "../../test/kit/index.ts";
import { times, type Row } from "../figures.ts";
import { spanOf, startControlPlane, tasksNamed, untilDone } from "../runs.ts";
import { simulatedWorkers } from "../simulated-worker.ts";

const RUNS = 16;
const TASKS = 200;
const WORKERS_PER_STATION = 4;

function processorTime() {
  const all = cpus().map(({ times: spent }) => spent);
  const sum = (values: number[]) => values.reduce((a, b) => a + b);
  return { idle: sum(all.map(({ idle }) => idle)), total: sum(all.flatMap((spent) => Object.values(spent))) };
}

async function throughput(cluster: Cluster, name: string) {
  const before = processorTime();
  const submit = (index: number) => cluster.submit({ target: `${name}-${index}`, tasks: tasksNamed("t", TASKS) });
  const runs = await Promise.all(Array.from({ length: RUNS }, (_, index) => submit(index)));
  for (const run of runs) await untilDone(cluster, run);
  const after = processorTime();
  const { lanes, ms } = await spanOf(cluster, runs);
  const busy = 1 - (after.idle - before.idle) / (after.total - before.total);
  const perSecond = (1000 * lanes) / ms;
  return { perSecond, text: `${perSecond.toFixed(0)} a second (cores ${(100 * busy).toFixed(0)}% busy)` };
}

export async function twoSchedulers(): Promise<Row> {
  const cluster = await startControlPlane();
  for (let worker = 0; worker < WORKERS_PER_STATION; worker += 1) await simulatedWorkers(cluster.nats.url, RUNS);
  await throughput(cluster, "warm-one");
  const one = await throughput(cluster, "one");
  await cluster.start("scheduler");
  await throughput(cluster, "warm-two");
  const two = await throughput(cluster, "two");
  return { measured: times(two.perSecond / one.perSecond), detail: `${two.text} against ${one.text}` };
}
