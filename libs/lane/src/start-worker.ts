import { mkdir } from "node:fs/promises";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { Bus, inboxPrefix } from "@laneway/bus";
import { Refusal } from "@laneway/domain";
import { openSandbox, SandboxUnavailable, type Sandbox } from "@laneway/process";
import { ProxyMetrics } from "@laneway/proxy";
import type { Logger, RunShells, Service, ServiceOptions } from "@laneway/runtime";
import { createApp, gracePeriodMs, serve } from "@laneway/service";
import { gitAccessOf, Mirrors } from "@laneway/workspace";
import type { Worker } from "./lane.ts";
import { whyUnconfinable } from "./network/confinement.ts";
import { workerSettings, type WorkerSettings } from "./settings.ts";
import { SetupCache } from "./setup/setup-cache.ts";
import { startHousekeeping } from "./slots/housekeeping.ts";
import { makeWorkFolder } from "./slots/work-folder.ts";
import { STATION_PLANS, Stations, WORKER, type StationPlan } from "./stations.ts";

export interface WorkerOptions extends ServiceOptions {
  /** Lets two workers in one process share their cache. */
  mirrors?: Mirrors;
  /** The local stack's record of the shells that have submitted runs. */
  shells?: RunShells;
}

export interface WorkerKind {
  service: "lane-worker" | "reviewer";
  port: number;
  stations: StationPlan[];
}

/** The rest of the grace period is for closing. */
const SHARE_OF_GRACE_FOR_LANES = 0.9;

async function sandboxFor({ sandbox: mode, confineHosts }: WorkerSettings, logger: Logger): Promise<Sandbox> {
  const sandbox = await openSandbox(mode).catch((error: unknown) => {
    if (!(error instanceof SandboxUnavailable)) throw error;
    throw new Refusal("unavailable", {
      code: "sandbox.unavailable",
      message: `LANEWAY_SANDBOX is required, but ${error.why}.`,
      action: error.action,
    });
  });
  const whyUnconfined = confineHosts && (await whyUnconfinable(sandbox));
  if (whyUnconfined) {
    throw new Refusal("unavailable", {
      code: "sandbox.unavailable",
      message: `LANEWAY_CONFINE_HOSTS is set, but ${whyUnconfined}.`,
      action: "Run this worker where bubblewrap works, with LANEWAY_SANDBOX not off, or unset LANEWAY_CONFINE_HOSTS.",
    });
  }
  if (sandbox.kind === "landlock") {
    logger.info({ why: sandbox.why }, "lanes run under Landlock, which keeps them from files but not from the network");
    // A lane that can send signals could otherwise have Node open its debugger, and read every credential through that.
    if (!sandbox.keepsSignalsIn) process.on("SIGUSR1", () => undefined);
  }
  if (mode === "auto" && sandbox.kind === "none") {
    logger.warn(
      { why: sandbox.why },
      "no sandbox: agents and checks can read and write whatever this user can, other lanes and credentials too",
    );
  }
  return sandbox;
}

/** A worker's folders, caches and sandbox, with no connection to a scheduler. */
export async function openWorker(service: WorkerKind["service"], options: WorkerOptions): Promise<Worker> {
  const { env, logger } = options;
  const settings = workerSettings(options);
  await mkdir(settings.home, { recursive: true, mode: 0o700 });
  await makeWorkFolder(dirname(settings.slotsDir), settings.home);
  return {
    name: `${service}@${hostname()}:${process.pid}`,
    settings,
    mirrors: options.mirrors ?? new Mirrors(join(settings.home, `${service}-mirrors`), gitAccessOf(env)),
    setups: new SetupCache(settings.setupsDir, settings.mostSetupBytes),
    sandbox: await sandboxFor(settings, logger),
    proxyMetrics: new ProxyMetrics(settings.pool),
    shells: options.shells,
  };
}

export async function startWorker({ service, port, stations }: WorkerKind, options: WorkerOptions): Promise<Service> {
  const { env, logger } = options;
  const settings = workerSettings(options);
  const drainMs = gracePeriodMs(env) * SHARE_OF_GRACE_FOR_LANES;
  const bus = new Bus(env, logger, inboxPrefix(service, settings.pool));
  const worker = await openWorker(service, options);
  const app = await createApp(options, {
    probes: { nats: () => bus.check() },
    settings,
    providers: [
      { provide: Bus, useValue: bus },
      { provide: WORKER, useValue: worker },
      { provide: STATION_PLANS, useValue: stations },
      Stations,
    ],
  });
  bus.open();
  const stopHousekeeping = startHousekeeping(worker, logger);
  const drain = async (): Promise<void> => {
    await Promise.all([app.get(Stations).drain(drainMs), stopHousekeeping()]);
  };
  return serve(app, options, { port, drain, connections: [bus] }).catch(async (error: unknown) => {
    await stopHousekeeping();
    throw error;
  });
}
