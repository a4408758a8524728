import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ACCEPT, expectLandedOnce, NO_BUDGET, task, until } from "../kit/index.ts";
import { EVERYTHING, find, render } from "./chart.ts";
import { ControlPlane } from "./control-plane.ts";
import { Installation } from "./installation.ts";
import { serveExternalMetrics } from "./metrics-adapter.ts";
import { ROOT } from "./programs.ts";
import { Prometheus } from "./prometheus.ts";

const SLOW = { timeout: 400_000 };

/** A pod exists only if Pod Security has admitted it. */
function podsAdmitted(plane: ControlPlane, image: RegExp, components: string[]) {
  return until(async () => {
    const pods = (await plane.list("pods")).filter(({ spec }) => image.test(spec.containers[0].image));
    return components.every((name) => pods.some(({ spec }) => spec.containers[0].name === name));
  });
}

test("the chart installs and upgrades under `restricted`, with no warning", SLOW, async () => {
  const plane = await ControlPlane.start();
  const ours = ["gateway", "scheduler", "lane-worker", "reviewer", "migrate"];

  const gateway = find(await render(), "Deployment", "gateway");
  const [lax, misspelt] = [structuredClone(gateway), structuredClone(gateway)];
  lax.spec.template.spec.containers[0].securityContext.allowPrivilegeEscalation = true;
  misspelt.spec.template.spec.containers[0].readynessProbe = {};
  await expect(plane.apply([lax], "--dry-run=server")).rejects.toThrow("would violate PodSecurity");
  await expect(plane.apply([misspelt], "--dry-run=server")).rejects.toThrow("unknown field");
  for (const values of [{}, EVERYTHING]) await plane.apply(await render(values), "--dry-run=server");

  const { stdout: notes, stderr } = await plane.helm("install", {});
  expect(stderr).toBe("");
  const keys = [...JSON.stringify(await render()).matchAll(/"key":"(.+?)"/g)].map(([, key]) => key);
  expect(new Set(/these keys:\s+(.+)/.exec(notes)![1]!.split(" "))).toEqual(new Set(keys));
  const manual = readFileSync(join(ROOT, "docs/operations.md"), "utf8");
  expect(new Set(/^for key in (.+); do$/m.exec(manual)![1]!.split(" "))).toEqual(new Set(keys));
  await podsAdmitted(plane, /./, [...ours, "postgres", "nats"]);
  const [firstJob] = await plane.list("jobs");

  expect((await plane.helm("upgrade", { ...EVERYTHING, image: { tag: "next" } })).stderr).toBe("");
  await podsAdmitted(plane, /:next$/, ours);
  await podsAdmitted(plane, /^laneway-rust@sha256:/, ["lane-worker", "reviewer"]);
  const jobs = await plane.list("jobs");
  expect(jobs.map(({ metadata }) => metadata.name === firstJob!.metadata.name)).toEqual([false]);

  await until(async () => (await plane.list("poddisruptionbudgets")).every(({ status }) => status.expectedPods > 0));
  expect((await plane.list("events")).filter(({ reason }) => reason === "FailedCreate")).toEqual([]);
});

test("the HPAs follow the demand of a real run up and down, with two schedulers", SLOW, async () => {
  const values = { workers: { slots: 2, autoscaling: { mode: "hpa", scaleDownAfterSeconds: 2 } } };
  const site = await Installation.start(values);
  const prometheus = await Prometheus.scraping(site);
  const plane = await ControlPlane.start();
  await serveExternalMetrics(plane, prometheus);
  await plane.helm("install", values);
  expect(await prometheus.query('laneway_lane_demand{station="build"} == 0')).toHaveLength(2);

  const replicasOf = async (role: string) => find(await plane.list("deployments"), "Deployment", role).spec.replicas;
  /** Waits for the HPA, and then does what a kubelet would. */
  const scalesTo = async (role: string, replicas: number) => {
    await expect.poll(() => replicasOf(role), { timeout: 100_000, interval: 500 }).toBe(replicas);
    await site.scale(role, replicas);
  };
  site.agent.on("build", "signal build-$LANEWAY_TASK; await built; deliver");
  site.agent.on("review", `await reviewed; ${ACCEPT}`);
  const tasks = ["a", "b", "c", "d", "e", "f"].map((id) => task(id));
  const run = await site.submit({ parallel: 6, limits: NO_BUDGET, tasks });

  await scalesTo("lane-worker", 3);
  for (const { id } of tasks) await site.agent.signalled(`build-${id}`);
  // Nothing is waiting now, and an upgrade must leave the busy pods alone as well.
  await until(async () => (await prometheus.query('laneway_lanes{kind="build", state="running"} == 6')).length === 2);
  expect((await plane.helm("upgrade", { ...values, gateway: { replicas: 3 } })).stderr).toBe("");
  expect([await replicasOf("lane-worker"), await replicasOf("reviewer")]).toEqual([3, 1]);

  site.agent.signal("built");
  await scalesTo("reviewer", 3);
  await scalesTo("lane-worker", 1);
  site.agent.signal("reviewed");
  await scalesTo("reviewer", 1);
  await expectLandedOnce(site, run);

  const rescales = (await plane.list("events")).filter(({ reason }) => reason === "SuccessfulRescale");
  expect(Math.max(...rescales.map(({ message }) => Number(/New size: (\d+)/.exec(message)![1])))).toBe(3);
});
