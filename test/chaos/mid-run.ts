import { Cluster, task, type ServiceName } from "../kit/index.ts";

export const LEASE_MS = 6000;

/** A run in which a is being built and b is being reviewed, while c waits for both. */
export async function midRun(limits: object, services?: ServiceName[]) {
  const cluster = await Cluster.start({ services, env: { LANEWAY_LEASE: `${LEASE_MS}ms` } });
  cluster.agent.on("build:a", "[ -e a.txt ] || deliver; signal building; await go");
  cluster.agent.on("review:b", `signal reviewing; await go; report '{"verdict": "accept"}'`);
  const tasks = [task("a"), task("b"), task("c", { depends_on: ["a", "b"] })];
  const run = await cluster.submit({ limits: { checkpoint: "200ms", ...limits }, tasks });
  await Promise.all([cluster.agent.signalled("building"), cluster.agent.signalled("reviewing")]);
  await cluster.when(run, ({ task: { a } }) => a!.work);
  return { cluster, run };
}
