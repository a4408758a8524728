import { join } from "node:path";
import { startPostgres } from "@laneway/local-stack";
import { expect, onTestFinished } from "vitest";
import { ADMIN_TOKEN, databaseUrl, query, Scene, scratchFolder, TOOLS_DIR } from "../kit/index.ts";
import { find, render, selects, type Manifest } from "./chart.ts";
import { LocalNode, type Container, type Files } from "./local-node.ts";
import type { Daemon } from "./daemon.ts";

export interface Pod {
  daemon: Daemon;
  address: string;
  template: Manifest;
}

/** NATS would read this as a number with a unit, if the chart did not quote it. */
export const passwordOf = (user: string) => `12k-${user}`;

export function urlOf({ address, template }: Pod, portName: string) {
  const port = template.spec.containers[0].ports.find(({ name }) => name === portName);
  return `http://${address}:${port.containerPort}`;
}

/** What the chart renders, run as a kubelet would run it, but on a `LocalNode`. */
export class Installation extends Scene {
  readonly node: LocalNode;
  readonly pods: Pod[] = [];
  readonly secrets: Record<string, Files> = { laneway: { "admin-token": ADMIN_TOKEN, "postgres-password": "s3cr/t@" } };
  manifests: Manifest[] = [];
  gatewayUrl = "";
  databaseUrl = "";

  constructor() {
    super(scratchFolder());
    this.node = new LocalNode(this.dir);
  }

  static async start(values: Manifest = {}) {
    const installation = new Installation();
    await installation.render(values);
    await installation.startBundledPostgres();
    await installation.startServices();
    return installation;
  }

  async render(values: Manifest) {
    const gateway = { replicas: 1, repos: [this.dir], ...values.gateway };
    // The scripted agent meets the test through files, which a sandbox would hide.
    this.manifests = await render({ ...values, gateway, workers: { sandbox: "off", ...values.workers } });
    for (const [, user] of find(this.manifests, "ConfigMap", "nats").data["users.conf"].matchAll(/user: "(.+)"/g))
      this.secrets.laneway![`nats-${user}`] = passwordOf(user);
  }

  /** Its image cannot run here. This is the machine's Postgres, with the user and database that the image would make. */
  async startBundledPostgres() {
    const { spec, metadata } = find(this.manifests, "StatefulSet", "postgres").spec.template;
    const { POSTGRES_USER, POSTGRES_DB, POSTGRES_PASSWORD } = this.#environment(spec.containers[0]);
    const port = spec.containers[0].ports[0].containerPort;
    const postgres = await startPostgres({ dataDir: join(this.dir, "pg"), toolsDir: TOOLS_DIR, durable: false, port });
    onTestFinished(() => postgres.stop());
    await query(postgres.url, `CREATE DATABASE ${POSTGRES_DB}`);
    await query(postgres.url, `ALTER ROLE ${POSTGRES_USER} PASSWORD '${POSTGRES_PASSWORD}'`);
    const url = new URL(databaseUrl(postgres.url, POSTGRES_DB!));
    url.password = encodeURIComponent(POSTGRES_PASSWORD!);
    this.databaseUrl = url.href;
    for (const service of this.#servicesOf(metadata.labels)) this.node.name(service.metadata.name, "127.0.0.1");
  }

  async startServices() {
    expect(await this.migrate().exited).toBe(0);
    await this.startDeployments();
    await this.ready();
  }

  migrate() {
    return this.node.start(this.#container(find(this.manifests, "Job", "migrate").spec.template.spec)).daemon;
  }

  /** Resolves once each pod has passed its start-up probe. */
  async startDeployments() {
    const deployments = this.manifests.filter(({ kind }) => kind === "Deployment");
    await Promise.all(deployments.map(({ metadata, spec }) => this.scale(metadata.name.slice(8), spec.replicas ?? 1)));
    const service = find(this.manifests, "Service", "gateway");
    const gateway = this.pods.findLast(({ template }) => selects(service.spec.selector, template.metadata.labels))!;
    this.gatewayUrl = urlOf(gateway, service.spec.ports[0].targetPort);
  }

  async ready() {
    const running = this.pods.filter(({ daemon }) => daemon.isRunning);
    await Promise.all(running.map((pod) => pod.daemon.answers(this.probeOf(pod, "readinessProbe"))));
  }

  probeOf(pod: Pod, probe: string) {
    const { path, port } = pod.template.spec.containers[0][probe].httpGet;
    return urlOf(pod, port) + path;
  }

  podsOf(role: string) {
    const { template } = find(this.manifests, "Deployment", role).spec;
    return this.pods.filter((pod) => pod.template === template && pod.daemon.isRunning);
  }

  /** Like a ReplicaSet, it removes the newest pods, busy or not. Each must end well within its grace period. */
  async scale(role: string, replicas: number) {
    const { template } = find(this.manifests, "Deployment", role).spec;
    const pods = this.podsOf(role);
    const added = Array.from({ length: Math.max(0, replicas - pods.length) }, () => this.#startPod(template));
    const removed = pods.slice(replicas).map(async ({ daemon }) => {
      const kill = setTimeout(() => void daemon.stop("SIGKILL"), template.spec.terminationGracePeriodSeconds * 1000);
      expect(await daemon.stop().finally(() => clearTimeout(kill))).toBe(0);
    });
    await Promise.all([...added, ...removed]);
  }

  async #startPod(template: Manifest) {
    const pod = { ...this.node.start(this.#container(template.spec)), template };
    this.pods.push(pod);
    for (const service of this.#servicesOf(template.metadata.labels))
      this.node.name(service.metadata.name, pod.address);
    const probe = template.spec.containers[0].startupProbe ? "startupProbe" : "livenessProbe";
    await pod.daemon.answers(this.probeOf(pod, probe));
  }

  #servicesOf(labels: Files) {
    return this.manifests.filter(({ kind, spec }) => kind === "Service" && selects(spec.selector, labels));
  }

  #container({ containers: [container], volumes }: Manifest): Container {
    const mounts = (container.volumeMounts ?? []).map(({ name, mountPath }) => {
      const { secret, configMap } = volumes.find((volume) => volume.name === name);
      if (configMap) return [mountPath, find(this.manifests, "ConfigMap", configMap.name.slice(8)).data];
      return [mountPath, secret ? this.#secret(secret.secretName) : {}];
    });
    return { ...container, env: this.#environment(container), mounts: Object.fromEntries(mounts) };
  }

  /** As in Kubernetes, `$(NAME)` stands for an earlier variable. */
  #environment({ env }: Manifest) {
    const variables: Files = {};
    for (const { name, value, valueFrom } of env) {
      const reference = valueFrom?.secretKeyRef;
      variables[name] = reference
        ? this.#secret(reference.name)[reference.key]!
        : value.replaceAll(/\$\((\w+)\)/g, (whole, earlier) => variables[earlier] ?? whole);
      if (variables[name] === undefined) throw new Error(`Secret ${reference.name} has no key ${reference.key}`);
    }
    return variables;
  }

  #secret(name: string) {
    if (!this.secrets[name]) throw new Error(`There is no Secret ${name}`);
    return this.secrets[name];
  }
}
