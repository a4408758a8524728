import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "@laneway/runtime";
import { migrate } from "@laneway/store";
import { expect, onTestFinished } from "vitest";
import { scratchFolder } from "./fixtures.ts";
import { MortalServer } from "./mortal-server.ts";
import { ADMIN_TOKEN, Scene } from "./scene.ts";
import { ServiceProcess } from "./service-process.ts";
import type { ServiceName, StackOptions } from "./stack.ts";

/**
 * The built services as processes, on a Postgres and a NATS of their own, so that any of them can be killed. An error
 * in any of their logs fails the test.
 */
export class Cluster extends Scene {
  readonly services: ServiceProcess[] = [];

  private constructor(
    dir: string,
    readonly postgres: MortalServer,
    readonly nats: MortalServer,
    private readonly options: StackOptions,
  ) {
    super(dir, options.files);
    mkdirSync(join(dir, "user"));
  }

  /** With `durable`, Postgres waits for the disk at each commit, as it does for users. */
  static async start({ durable = false, ...options }: StackOptions & { durable?: boolean } = {}) {
    const dir = scratchFolder();
    const [postgres, nats] = await Promise.all([MortalServer.postgres(dir, durable), MortalServer.nats(dir)]);
    await migrate(postgres.url);
    const cluster = new Cluster(dir, postgres, nats, options);
    onTestFinished(() => cluster.#stop());
    const { services = ["scheduler", "lane-worker", "reviewer"] } = options;
    await Promise.all(["gateway" as const, ...services].map((name) => cluster.start(name)));
    return cluster;
  }

  get gatewayUrl() {
    return this.service("gateway").url;
  }

  get databaseUrl() {
    return this.postgres.url;
  }

  /** The first one that was started. */
  service(name: ServiceName) {
    return this.services.find((service) => service.name === name)!;
  }

  /** Starts one more service, with a home of its own, and waits until it is ready. */
  async start(name: ServiceName, extra: Environment = {}) {
    const service = new ServiceProcess(name, {
      PATH: process.env.PATH,
      HOME: join(this.dir, "user"),
      LANEWAY_HOME: join(this.dir, `home-${this.services.length + 1}`),
      LANEWAY_PORT: "0",
      LANEWAY_NATS_URL: this.nats.url,
      LANEWAY_SANDBOX: "off",
      LANEWAY_SLOTS: "4",
      ...((name === "gateway" || name === "scheduler") && { LANEWAY_DATABASE_URL: this.databaseUrl }),
      ...(name === "gateway" && { LANEWAY_ADMIN_TOKEN: ADMIN_TOKEN, LANEWAY_REPOS: this.dir }),
      ...this.options.env,
      ...extra,
    });
    this.services.push(service);
    await service.start();
    await service.ready();
    return service;
  }

  async #stop() {
    await Promise.all(this.services.map((service) => service.kill()));
    expect(this.services.flatMap(({ logs }) => logs).filter(({ level }) => level === "error")).toEqual([]);
  }
}
