import { Bus } from "@laneway/bus";
import type { Station } from "@laneway/domain";
import { protectionOf, PROTECTIONS } from "@laneway/process";
import type { Logger } from "@laneway/runtime";
import { LOGGER } from "@laneway/service";
import { Inject, Injectable, type OnApplicationBootstrap } from "@nestjs/common";
import { Counter, Gauge, Registry } from "prom-client";
import type { LaneHandlers, Worker } from "./lane.ts";
import { SlotPool } from "./slots/slot-pool.ts";
import { StationRunner } from "./station-runner.ts";

export interface StationPlan {
  station: Station;
  /** From the worker's `LANEWAY_SLOTS`. */
  capacity(slots: number): number;
  handlers: LaneHandlers;
}

export const WORKER = Symbol("worker");
export const STATION_PLANS = Symbol("station plans");

/** One worker's stations, and their metrics. */
@Injectable()
export class Stations implements OnApplicationBootstrap {
  readonly #runners: StationRunner[];

  constructor(
    @Inject(WORKER) worker: Worker,
    @Inject(STATION_PLANS) plans: StationPlan[],
    @Inject(LOGGER) logger: Logger,
    bus: Bus,
    registry: Registry,
  ) {
    const { pool, slotsDir, slots } = worker.settings;
    const lanes = new Counter({
      name: "laneway_worker_lanes_total",
      help: "Lanes that this worker has run, by their code.",
      labelNames: ["pool", "kind", "code"],
      registers: [registry],
    });
    const runners = plans.map((plan) => {
      const host = { worker, handlers: plan.handlers, logger, slots: new SlotPool(slotsDir) };
      return new StationRunner(plan.station, plan.capacity(slots), host, bus, (kind, code) =>
        lanes.inc({ pool, kind, code }),
      );
    });
    registry.registerMetric(
      new Gauge({
        name: "laneway_worker_slots",
        help: "This worker's slots: busy, free, or blocked by low memory or disk.",
        labelNames: ["pool", "station", "state"],
        registers: [],
        collect() {
          for (const { station, busy, capacity, shortage } of runners) {
            // A lane that has been idle goes on even if another has taken its place.
            const unused = Math.max(0, capacity - busy);
            this.set({ pool, station, state: "busy" }, busy);
            this.set({ pool, station, state: "free" }, shortage ? 0 : unused);
            this.set({ pool, station, state: "blocked" }, shortage ? unused : 0);
          }
        },
      }),
    );
    worker.proxyMetrics.registerIn(registry);
    const protection = new Gauge({
      name: "laneway_worker_sandbox",
      help: "1 for what confines this worker's lanes, and 0 for the other kinds.",
      labelNames: ["pool", "kind"],
      registers: [registry],
    });
    for (const kind of PROTECTIONS) protection.set({ pool, kind }, Number(kind === protectionOf(worker.sandbox)));
    this.#runners = runners;
  }

  onApplicationBootstrap(): void {
    for (const runner of this.#runners) runner.start();
  }

  /** A lane that cannot be reported in time is left to its lease. Its work is on its ref, up to the last checkpoint. */
  async drain(withinMs: number): Promise<void> {
    const timer = setTimeout(() => this.#runners.forEach((runner) => runner.abandon()), withinMs);
    await Promise.all(this.#runners.map((runner) => runner.drain()));
    clearTimeout(timer);
  }
}
