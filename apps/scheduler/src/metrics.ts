import type { Decision } from "@laneway/domain";
import { countDemand, Database } from "@laneway/store";
import { Injectable } from "@nestjs/common";
import { Counter, Gauge, Histogram, Registry } from "prom-client";

@Injectable()
export class SchedulerMetrics {
  readonly #lanesEnded: Counter<"pool" | "kind" | "code">;
  readonly #laneSeconds: Histogram<"pool" | "kind">;

  constructor(registry: Registry, database: Database) {
    const registers = [registry];
    this.#lanesEnded = new Counter({
      name: "laneway_lanes_ended_total",
      help: "Lanes that have ended, by their code.",
      labelNames: ["pool", "kind", "code"],
      registers,
    });
    this.#laneSeconds = new Histogram({
      name: "laneway_lane_duration_seconds",
      help: "Time from a lane's claim to its end.",
      labelNames: ["pool", "kind"],
      buckets: [0.5, 2, 10, 30, 120, 300, 900, 1800, 3600, 10_800],
      registers,
    });
    registry.registerMetric(
      new Gauge({
        name: "laneway_lanes",
        help: "Lanes that can start or are running, from Postgres. Every scheduler reports the same.",
        labelNames: ["pool", "kind", "state"],
        registers: [],
        async collect() {
          // In an outage the gauge is absent, which is truer than any number.
          const demand = await countDemand(database).catch(() => []);
          this.reset();
          for (const { pool, kind, startable, running } of demand) {
            this.set({ pool, kind, state: "startable" }, startable);
            this.set({ pool, kind, state: "running" }, running);
          }
        },
      }),
    );
  }

  observe({ lanes }: Decision): void {
    for (const { pool, kind, result, claimedAt, endedAt } of lanes) {
      if (result === null || claimedAt === null || endedAt === null) continue;
      this.#lanesEnded.inc({ pool, kind, code: result.code });
      this.#laneSeconds.observe({ pool, kind }, (endedAt.getTime() - claimedAt.getTime()) / 1000);
    }
  }
}
