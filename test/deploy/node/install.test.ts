import { expect, test } from "vitest";
import { task } from "../../kit/index.ts";
import { serveExternalMetrics } from "../metrics-adapter.ts";
import { Prometheus } from "../prometheus.ts";
import { IMAGES } from "./archives.ts";
import { ON_A_NODE, Site } from "./site.ts";

const tasks = (count: number) => Array.from({ length: count }, (_, index) => task(`t${index}`));

/** An agent that finds its first half gone writes it again, with another lane's id. */
const inTwoHalves = (gate: string) => `
  [ -e $LANEWAY_TASK.txt ] || echo "begun by $LANEWAY_LANE" > $LANEWAY_TASK.txt
  signal ${gate}-$LANEWAY_TASK; await ${gate}
  grep -q ended $LANEWAY_TASK.txt || echo ended >> $LANEWAY_TASK.txt`;

test("the chart lands plans on a real node, while pods are deleted and workers come and go", ON_A_NODE, async () => {
  const site = await Site.start(IMAGES.current);
  const seconds: number[] = [];
  for (const target of ["first", "second", "third"]) {
    if (seconds.length > 0) await site.uninstall();
    seconds.push(await secondsToFirstTask(site, target));
  }
  console.info(`from helm install to a first landed task: ${seconds.toSorted((a, b) => a - b).join(", ")} s`);

  const restarts = (await site.plane.list("pods")).map(({ metadata, status }) => [
    metadata.name,
    status.containerStatuses[0].restartCount,
  ]);
  expect(restarts.filter(([, count]) => count > 0)).toEqual([]);

  await survivesDeletions(site);
  await followsDemand(site);
});

async function secondsToFirstTask(site: Site, target: string) {
  const startedAt = performance.now();
  await site.deploy(IMAGES.current);
  const { state } = await site.runCommand({ target, agents: site.agentOf("echo a > a.txt"), tasks: [task("a")] });
  expect([state, site.repo.landed(target)]).toEqual(["done", ["a"]]);
  return Math.round((performance.now() - startedAt) / 1000);
}

async function survivesDeletions(site: Site) {
  const { outside, plane } = site;
  const remove = (components: string, ...options: string[]) =>
    plane.kubectl(["delete", "pods", `--selector=app.kubernetes.io/component in (${components})`, ...options]);
  const check = `${outside.shell}\nsignal checking; await checks`;
  const plan = { target: "deleted", agents: site.agentOf(inTwoHalves("built")), checks: [check], tasks: tasks(6) };
  const run = await site.submit(plan);
  await outside.signalled("built-t0", "built-t1");

  await remove("lane-worker");
  await remove("scheduler, nats, gateway", "--force", "--grace-period=0");
  await remove("postgres");
  outside.signal("built");
  await site.noting(outside.signalled("checking"));
  await remove("reviewer", "--force", "--grace-period=0");
  outside.signal("checks");

  await site.forwardPort();
  await site.expectLandedOnce(run, "deleted");
  // The first builders' work has come through the drain.
  const [lane] = await site.client.lanes(run, "t0");
  expect([lane.code, site.repo.read("t0.txt", "deleted")]).toEqual(["lane.stopped", `begun by ${lane.id}\nended`]);
}

async function followsDemand(site: Site) {
  await site.settle("scheduler", 2);
  const pods = (await site.podsOf("scheduler")).map((pod) => ({ address: pod.status.podIP, template: pod }));
  await serveExternalMetrics(site.plane, await Prometheus.scraping({ dir: site.dir, pods }));
  const autoscaling = { mode: "hpa", scaleDownAfterSeconds: 5 };
  await site.deploy(IMAGES.current, { workers: { autoscaling } });
  await site.settle("lane-worker", 1);

  const plan = { target: "scaled", parallel: 6, agents: site.agentOf(inTwoHalves("scaled")), tasks: tasks(6) };
  const run = await site.submit(plan);
  await site.noting(site.outside.signalled(...plan.tasks.map(({ id }) => `scaled-${id}`)));
  await site.settle("lane-worker", 3);
  site.outside.signal("scaled");
  await site.expectLandedOnce(run, "scaled");
  await site.settle("lane-worker", 1);
}
