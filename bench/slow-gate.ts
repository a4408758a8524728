import { readFileSync } from "node:fs";
import { join } from "node:path";
import { query, type Cluster } from "../test/kit/index.ts";
import type { Figure } from "./figures.ts";
import { startCluster } from "./runs.ts";

export interface GateTrial {
  cluster: Cluster;
  /** For the plan. */
  gate: { parallel: number };
  /** Shell that counts one run of the suite. */
  countRun: string;
}

/** Takes figures with a chain of candidates, and then with a serial gate, and says how many check runs each took. */
export async function besideSerialGate(parallel: number, take: (trial: GateTrial) => Promise<Figure[]>) {
  const figures: Figure[] = [];
  for (const gate of [{ parallel }, { parallel: 1 }]) {
    const cluster = await startCluster({ env: { LANEWAY_SLOTS: "32" } });
    const log = join(cluster.dir, "check-runs");
    const taken = await take({ cluster, gate, countRun: `echo >> ${log}` });
    taken.push({ name: "Check runs", value: readFileSync(log, "utf8").length });
    for (const figure of taken) figures.push({ ...figure, name: `${figure.name}, at gate.parallel ${gate.parallel}` });
    await Promise.all(cluster.services.map((service) => service.kill()));
  }
  return figures;
}

/** For each task that has landed, the seconds from the end of its last build. */
export async function secondsFromBuildToLanding({ databaseUrl }: Cluster): Promise<number[]> {
  const sql = `
    SELECT extract(epoch FROM tasks.ended_at - max(lanes.ended_at))::float AS seconds
    FROM tasks JOIN lanes ON lanes.task = tasks.id AND kind = 'build' WHERE outcome = 'landed' GROUP BY tasks.id, tasks.ended_at`;
  return (await query(databaseUrl, sql)).map(({ seconds }) => seconds);
}
