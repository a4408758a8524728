import { Dice, task } from "../../test/kit/index.ts";
import type { Figure } from "../figures.ts";
import { spanOf, startCluster, untilDone } from "../runs.ts";

const PARALLEL = 4;
const LAYERS = 8;
const WIDTH = 8;

interface Job {
  id: string;
  seconds: number;
  after: Job[];
}

/** Each task depends on up to two of the layer before. Most agents are quick, and a few take long. */
function layeredJobs() {
  const dice = new Dice("agents");
  const layers: Job[][] = [];
  for (let layer = 0; layer < LAYERS; layer += 1) {
    const before = layers.at(-1);
    const job = (index: number) => ({
      id: `t${layer}-${index}`,
      seconds: 2 + Math.round(120 * (dice.below(1000) / 999) ** 3) / 10,
      after: before ? [...new Set([before[dice.below(WIDTH)]!, before[dice.below(WIDTH)]!])] : [],
    });
    layers.push(Array.from({ length: WIDTH }, (_, index) => job(index)));
  }
  return layers.flat();
}

/** No schedule beats the longest chain, or all the work spread evenly. */
function lowerBound(jobs: Job[]) {
  const chain = (job: Job): number => job.seconds + Math.max(0, ...job.after.map(chain));
  return Math.max(...jobs.map(chain), jobs.reduce((sum, job) => sum + job.seconds, 0) / PARALLEL);
}

/** Starting a batch only when the one before has ended, worked out as if that had no overhead at all. */
function inWaves(jobs: Job[]) {
  let seconds = 0;
  for (const left = new Set(jobs); left.size > 0;) {
    const wave = [...left].filter(({ after }) => !after.some((job) => left.has(job))).slice(0, PARALLEL);
    seconds += Math.max(...wave.map((job) => job.seconds));
    for (const job of wave) left.delete(job);
  }
  return seconds;
}

export async function finishingTime(): Promise<Figure[]> {
  const cluster = await startCluster();
  const jobs = layeredJobs();
  for (const { id, seconds } of jobs) cluster.agent.on(`build:${id}`, `sleep ${seconds}; deliver`);
  const tasks = jobs.map(({ id, after }) => task(id, { depends_on: after.map((job) => job.id) }));
  const run = await cluster.submit({ parallel: PARALLEL, tasks });
  await untilDone(cluster, run);

  const seconds = (await spanOf(cluster, [run])).ms / 1000;
  const bound = lowerBound(jobs);
  return [
    { name: "Over the lower bound", value: seconds / bound, unit: "×" },
    { name: "The lower bound", value: bound, unit: "s" },
    { name: "Waves, over the lower bound", value: inWaves(jobs) / bound, unit: "×" },
  ];
}
