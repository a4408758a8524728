import { FAILURES, LANE_KINDS, laneKindSchema, stationSchema, type Lane } from "@laneway/domain";
import { Counter, Histogram, type Registry } from "prom-client";

export const SECONDS_BUCKETS = [0.5, 2, 10, 30, 60, 120, 300, 600, 1200, 1800, 3600, 10_800];

/** How long lanes wait and run, and how they end. A lane that nobody claimed is not counted. */
export class LaneMetrics {
  readonly #ended: Counter<"pool" | "kind" | "code">;
  readonly #seconds: Histogram<"pool" | "kind">;
  readonly #waitSeconds: Histogram<"pool" | "station">;

  constructor(registry: Registry, pools: readonly string[]) {
    const registers = [registry];
    this.#ended = new Counter({
      name: "laneway_lanes_ended_total",
      help: "Lanes that have ended, by their code.",
      labelNames: ["pool", "kind", "code"],
      registers,
    });
    this.#seconds = new Histogram({
      name: "laneway_lane_duration_seconds",
      help: "Time from a lane's claim to its end.",
      labelNames: ["pool", "kind"],
      buckets: SECONDS_BUCKETS,
      registers,
    });
    this.#waitSeconds = new Histogram({
      name: "laneway_lane_wait_seconds",
      help: "Time from a lane's opening, or the end of its back-off, to its claim.",
      labelNames: ["pool", "station"],
      buckets: [0.05, ...SECONDS_BUCKETS],
      registers,
    });
    for (const pool of pools) {
      for (const station of stationSchema.options) this.#waitSeconds.zero({ pool, station });
      for (const kind of laneKindSchema.options) {
        this.#seconds.zero({ pool, kind });
        for (const code of Object.keys({ ...LANE_KINDS[kind].onSuccess, ...FAILURES }))
          this.#ended.inc({ pool, kind, code }, 0);
      }
    }
  }

  claimed({ pool, station, openedAt, notBefore, claimedAt }: Lane): void {
    if (claimedAt === null) return;
    const waitedMs = claimedAt.getTime() - Math.max(openedAt.getTime(), notBefore.getTime());
    this.#waitSeconds.observe({ pool, station }, Math.max(0, waitedMs) / 1000);
  }

  ended({ pool, kind, result, claimedAt, endedAt }: Lane): void {
    if (result === null || claimedAt === null || endedAt === null) return;
    this.#ended.inc({ pool, kind, code: result.code });
    this.#seconds.observe({ pool, kind }, (endedAt.getTime() - claimedAt.getTime()) / 1000);
  }
}
