import { once } from "node:events";
import { query, type Cluster } from "../../test/kit/index.ts";
import { median, type Figure } from "../figures.ts";
import { spanOf, startControlPlane, tasksNamed, untilDone } from "../runs.ts";
import { simulatedWorkers } from "../simulated-worker.ts";

const SMALL = 200;
const LARGE = 20_000;
const WAITING = 18_000;
const PARALLEL = 8;
/** The first of them warm the scheduler up, which the median passes over. */
const SMALL_RUNS = 7;
/** A large run takes minutes, so its parts are the samples. They also show whether its history slows it. */
const PARTS = 10;

async function runTasks(cluster: Cluster, name: string, flowing: number, waiting = 0) {
  // The first of these never ends, and the rest are more urgent than anything that can start.
  const queue = tasksNamed("hot", waiting, () => ({ scope: ["hot.txt"], priority: 1 }));
  const tasks = [...queue, ...tasksNamed("t", flowing)];
  const run = await cluster.submit({ target: name, parallel: PARALLEL + Math.sign(waiting), tasks });
  await untilDone(cluster, run, flowing);
  return run;
}

async function msPerLaneInEachPart({ databaseUrl }: Cluster, run: string): Promise<number[]> {
  const sql = `
    SELECT (1000 * extract(epoch FROM max(ended_at) - min(ended_at)) / (count(*) - 1))::float AS ms
    FROM (SELECT ended_at, ntile($2) OVER (ORDER BY ended_at) AS part
          FROM lanes WHERE run_id = $1 AND kind <> 'prepare' AND state = 'ended') AS parts
    GROUP BY part ORDER BY part`;
  return (await query(databaseUrl, sql, [run, PARTS])).map(({ ms }) => ms);
}

export async function largeRun(): Promise<Figure[]> {
  const cluster = await startControlPlane();
  await simulatedWorkers(cluster.nats.url, PARALLEL + 1, {
    work: ({ taskId }, lease) => taskId === "hot0" && once(lease.signal, "abort"),
  });
  const smallRuns = [];
  for (let index = 0; index < SMALL_RUNS; index += 1) {
    const span = await spanOf(cluster, [await runTasks(cluster, `small-${index}`, SMALL)]);
    smallRuns.push(span.ms / span.lanes);
  }
  const small = median(smallRuns);
  const large = await msPerLaneInEachPart(cluster, await runTasks(cluster, "large", LARGE));
  const blocked = await msPerLaneInEachPart(cluster, await runTasks(cluster, "blocked", LARGE - WAITING, WAITING));
  return [
    ...large.map((ms): Figure => ({ name: "In a large run, over a small one", value: ms / small, unit: "×" })),
    ...blocked.map((ms): Figure => ({ name: "The same, with a queue on one scope", value: ms / small, unit: "×" })),
    ...smallRuns.map((ms): Figure => ({ name: "In a small run", value: ms, unit: "ms" })),
  ];
}
