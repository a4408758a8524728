import { Logger, run as startGraphile } from "graphile-worker";
import type { Cluster } from "../../test/kit/index.ts";
import { median, type Figure } from "../figures.ts";
import { startControlPlane, tasksNamed, untilDone } from "../runs.ts";
import { simulatedWorkers } from "../simulated-worker.ts";

const HAND_OFFS = 900;
const LANES_PER_TASK = 3;
/** The two take turns, so that a busy moment of the machine falls on both. The first round only warms them up. */
const ROUNDS = 4;

/** Collects the times from each `end` to the next `begin`. */
class Gaps {
  readonly ms: number[] = [];
  #endedAt: number | null = null;

  end() {
    this.#endedAt = performance.now();
  }

  begin() {
    if (this.#endedAt !== null) this.ms.push(performance.now() - this.#endedAt);
  }
}

/** Each job's last act is to add the next. */
async function graphileGaps(connectionString: string) {
  const gaps = new Gaps();
  let finish!: () => void;
  const finished = new Promise<void>((resolve) => (finish = resolve));
  const runner = await startGraphile({
    connectionString,
    concurrency: 2,
    noHandleSignals: true,
    logger: new Logger(() => () => undefined),
    taskList: {
      async step(_payload, { addJob }) {
        gaps.begin();
        if (gaps.ms.length === HAND_OFFS) return finish();
        gaps.end();
        await addJob("step");
      },
    },
  });
  await runner.addJob("step");
  await finished;
  await runner.stop();
  return gaps.ms;
}

/** A chain of tasks, so that each lane is opened by the finish of the one before. */
async function lanewayGaps(cluster: Cluster, round: number) {
  const gaps = new Gaps();
  const workers = await simulatedWorkers(cluster.nats.url, 1, {
    work: () => gaps.begin(),
    finishing: () => gaps.end(),
  });
  const after = (index: number) => ({ depends_on: index === 0 ? [] : [`t${index - 1}`] });
  const tasks = tasksNamed("t", HAND_OFFS / LANES_PER_TASK, after);
  await untilDone(cluster, await cluster.submit({ target: `chain-${round}`, tasks }));
  await Promise.all(workers.map((worker) => worker.stop()));
  return gaps.ms;
}

export async function handOff(): Promise<Figure[]> {
  const cluster = await startControlPlane();
  const rounds = [];
  for (let round = 0; round < ROUNDS; round += 1) {
    rounds.push({ theirs: await graphileGaps(cluster.databaseUrl), ours: await lanewayGaps(cluster, round) });
  }
  const theirs = median(rounds.slice(1).flatMap((round) => round.theirs));
  const ours = median(rounds.slice(1).flatMap((round) => round.ours));
  return [
    { name: "Over graphile-worker's", value: ours / theirs, unit: "×" },
    { name: "Laneway", value: ours, unit: "ms" },
    { name: "graphile-worker", value: theirs, unit: "ms" },
  ];
}
