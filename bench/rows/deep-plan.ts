import { ACCEPT, Dice, expectLandedOnce, task } from "../../test/kit/index.ts";
import type { Figure } from "../figures.ts";
import { spanOf, untilDone } from "../runs.ts";
import { besideSerialGate } from "../slow-gate.ts";

const LAYERS = 5;
const WIDTH = 6;
const SUITE_SECONDS = 10;
const REVIEW_SECONDS = 3;

interface Job {
  id: string;
  seconds: number;
  after: Job[];
}

/** Each task depends on up to two of the layer before, and its builder takes 3 to 12 seconds. */
function layeredJobs() {
  const dice = new Dice("deep plan");
  const layers: Job[][] = [];
  for (let layer = 0; layer < LAYERS; layer += 1) {
    const before = layers.at(-1);
    const job = (index: number) => ({
      id: `t${layer}-${index}`,
      seconds: 3 + dice.below(91) / 10,
      after: before ? [...new Set([before[dice.below(WIDTH)]!, before[dice.below(WIDTH)]!])] : [],
    });
    layers.push(Array.from({ length: WIDTH }, (_, index) => job(index)));
  }
  return layers.flat();
}

/** Nothing is built on work that has not been judged, and the last merge is checked once. */
function lowerBound(jobs: Job[]) {
  const judged = (job: Job): number =>
    job.seconds + Math.max(SUITE_SECONDS, REVIEW_SECONDS) + Math.max(0, ...job.after.map(judged));
  return Math.max(...jobs.map(judged)) + SUITE_SECONDS;
}

export function deepPlan(): Promise<Figure[]> {
  const jobs = layeredJobs();
  return besideSerialGate(4, async ({ cluster, gate, countRun }) => {
    for (const { id, seconds } of jobs) cluster.agent.on(`build:${id}`, `sleep ${seconds}; deliver`);
    cluster.agent.on("review", `sleep ${REVIEW_SECONDS}; ${ACCEPT}`);
    const tasks = jobs.map(({ id, after }) => task(id, { depends_on: after.map((job) => job.id) }));
    const run = await cluster.submit({
      parallel: tasks.length,
      gate,
      checks: [`${countRun}; sleep ${SUITE_SECONDS}`],
      tasks,
    });
    await untilDone(cluster, run);
    await expectLandedOnce(cluster, run);
    const seconds = (await spanOf(cluster, [run])).ms / 1000;
    return [{ name: "Over the lower bound", value: seconds / lowerBound(jobs), unit: "×" }];
  });
}
