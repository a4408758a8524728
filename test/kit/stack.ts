import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { startGateway } from "@laneway/gateway";
import { startLaneWorker } from "@laneway/lane-worker";
import { startNats, type LocalServer } from "@laneway/local-stack";
import { startReviewer } from "@laneway/reviewer";
import type { Environment, Service } from "@laneway/runtime";
import { startScheduler } from "@laneway/scheduler";
import { pino } from "pino";
import { expect, onTestFinished } from "vitest";
import { freshDatabase, scratchFolder, until } from "./fixtures.ts";
import type { Files } from "./repository.ts";
import { ADMIN_TOKEN, Scene } from "./scene.ts";
import { TOOLS_DIR } from "./servers.ts";

const STARTERS = {
  gateway: startGateway,
  scheduler: startScheduler,
  "lane-worker": startLaneWorker,
  reviewer: startReviewer,
};
export type ServiceName = keyof typeof STARTERS;

export interface StackOptions {
  /** On `main`. */
  files?: Files;
  /** For every service. */
  env?: Environment;
  /** Default: one of each. The gateway always runs. */
  services?: ServiceName[];
}

/** The real services in this process, on real Postgres, NATS and git. An error in any of their logs fails the test. */
export class Stack extends Scene {
  readonly logs: { level: number; msg: string; [field: string]: unknown }[] = [];
  readonly services: (Service & { name: ServiceName; home: string })[] = [];
  #homes = 0;

  private constructor(
    dir: string,
    readonly databaseUrl: string,
    readonly nats: LocalServer,
    private readonly options: StackOptions,
  ) {
    super(dir, options.files);
    mkdirSync(join(dir, "user"));
  }

  static async start(options: StackOptions = {}) {
    const dir = scratchFolder();
    const [databaseUrl, nats] = await Promise.all([
      freshDatabase(),
      startNats({ dir: join(dir, "nats"), toolsDir: TOOLS_DIR }),
    ]);
    const stack = new Stack(dir, databaseUrl, nats, options);
    onTestFinished(() => stack.#stop());
    const { services = ["scheduler", "lane-worker", "reviewer"] } = options;
    await Promise.all(["gateway" as const, ...services].map((name) => stack.start(name)));
    return stack;
  }

  get gatewayUrl() {
    return this.service("gateway").url;
  }

  /** The first one that was started. */
  service(name: ServiceName) {
    return this.services.find((service) => service.name === name)!;
  }

  /** Starts one more service, with a home of its own, and waits until it is ready. */
  async start(name: ServiceName, extra: Environment = {}) {
    const service = await this.launch(name, extra);
    await until(async () => (await fetch(`${service.url}/readyz`)).ok);
    return service;
  }

  /** The same, for a service that may not become ready. */
  async launch(name: ServiceName, extra: Environment = {}) {
    const home = join(this.dir, `home-${(this.#homes += 1)}`);
    const env = {
      PATH: process.env.PATH,
      HOME: join(this.dir, "user"),
      LANEWAY_HOME: home,
      LANEWAY_PORT: "0",
      LANEWAY_NATS_URL: this.nats.url,
      LANEWAY_SANDBOX: "off",
      LANEWAY_SLOTS: "4",
      ...((name === "gateway" || name === "scheduler") && { LANEWAY_DATABASE_URL: this.databaseUrl }),
      ...(name === "gateway" && { LANEWAY_ADMIN_TOKEN: ADMIN_TOKEN, LANEWAY_REPOS: this.dir }),
      ...this.options.env,
      ...extra,
    };
    const logger = pino({ base: { service: name } }, { write: (line) => void this.logs.push(JSON.parse(line)) });
    const service = { ...(await STARTERS[name]({ env, logger })), name, home };
    this.services.push(service);
    return service;
  }

  async #stop() {
    // Workers first: they need a scheduler to hand their lanes back to.
    for (const names of [
      ["lane-worker", "reviewer"],
      ["scheduler", "gateway"],
    ]) {
      await Promise.all(this.services.filter(({ name }) => names.includes(name)).map((service) => service.stop()));
    }
    await this.nats.stop();
    expect(this.logs.filter(({ level }) => level >= pino.levels.values.error!)).toEqual([]);
  }
}
