import { pause } from "@laneway/runtime";
import { expect } from "vitest";
import { Cluster, query, task, type ServiceName, type StackOptions } from "../test/kit/index.ts";

/** Services as processes, on a Postgres that waits for the disk. */
export function startCluster(options: StackOptions = {}) {
  return Cluster.start({ ...options, durable: true });
}

/** The gateway and schedulers alone, for simulated workers. */
export function startControlPlane(env = {}, services: ServiceName[] = ["scheduler"]) {
  return startCluster({ services, env });
}

export function tasksNamed(prefix: string, count: number, fields: (index: number) => object = () => ({})) {
  return Array.from({ length: count }, (_, index) => task(`${prefix}${index}`, fields(index)));
}

/** Looks seldom, so that the looking takes nothing from what is measured. Times come from the database. */
export async function untilDone(cluster: Cluster, run: string, tasks?: number) {
  for (;;) {
    const { state, progress } = await cluster.client.run(run);
    if (tasks === undefined ? state === "done" : progress.done >= tasks) return;
    expect(state).not.toBe("needs_human");
    await pause(500);
  }
}

/** From the first claim of a build lane to the end of the last lane. */
export async function spanOf(cluster: Cluster, runs: string[]): Promise<{ lanes: number; ms: number }> {
  const sql = `
    SELECT count(*)::integer AS lanes, (1000 * extract(epoch FROM max(ended_at) - min(claimed_at)))::float AS ms
    FROM lanes WHERE run_id = ANY($1) AND kind <> 'prepare' AND state = 'ended'`;
  return (await query(cluster.databaseUrl, sql, [runs]))[0];
}
