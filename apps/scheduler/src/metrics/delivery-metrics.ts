import {
  failureSchema,
  refusesWork,
  taskOutcomeSchema,
  type Attempt,
  type Lane,
  type Task,
  type Verdict,
} from "@laneway/domain";
import { Counter, Histogram, type Registry } from "prom-client";
import { SECONDS_BUCKETS } from "./lane-metrics.ts";

const SENDING_BACK = failureSchema.shape.code.options.filter(refusesWork);

/** Most skips are decided in a gateway, so a count of them here would mislead. */
const OUTCOMES = taskOutcomeSchema.exclude(["skipped"]).options;

/** What becomes of tasks: how often they are sent back, how they land, and what trips the breaker. */
export class DeliveryMetrics {
  readonly #done: Counter<"pool" | "outcome">;
  readonly #sentBack: Counter<"pool" | "code">;
  readonly #breakerTrips: Counter<"pool">;
  readonly #seconds: Histogram<"pool">;
  readonly #refineRounds: Histogram<"pool">;
  readonly #batchSize: Histogram<"pool">;

  constructor(registry: Registry, pools: readonly string[]) {
    const registers = [registry];
    const byPool = { labelNames: ["pool"] as const, registers };
    this.#done = new Counter({
      name: "laneway_tasks_done_total",
      help: "Tasks that are done, by their outcome. Skipped ones are left out.",
      labelNames: ["pool", "outcome"],
      registers,
    });
    this.#sentBack = new Counter({
      name: "laneway_changes_refused_total",
      help: "Changes that a review or a landing has sent back, by the code.",
      labelNames: ["pool", "code"],
      registers,
    });
    this.#breakerTrips = new Counter({
      name: "laneway_breaker_trips_total",
      help: "Times that the breaker has parked a run.",
      ...byPool,
    });
    this.#seconds = new Histogram({
      name: "laneway_task_duration_seconds",
      help: "Time from a task's first start to its landing.",
      buckets: [...SECONDS_BUCKETS, 43_200],
      ...byPool,
    });
    this.#refineRounds = new Histogram({
      name: "laneway_task_refine_rounds",
      help: "Times that a task was sent back before it landed.",
      buckets: [0, 1, 2, 3, 5, 8],
      ...byPool,
    });
    this.#batchSize = new Histogram({
      name: "laneway_landing_batch_tasks",
      help: "Tasks in each landing that ran to its end.",
      buckets: [1, 2, 4, 8, 16, 32, 64],
      ...byPool,
    });
    for (const pool of pools) {
      for (const outcome of OUTCOMES) this.#done.inc({ pool, outcome }, 0);
      for (const code of SENDING_BACK) this.#sentBack.inc({ pool, code }, 0);
      this.#breakerTrips.inc({ pool }, 0);
      for (const histogram of [this.#seconds, this.#refineRounds, this.#batchSize]) histogram.zero({ pool });
    }
  }

  laneEnded({ pool, batch, result }: Lane): void {
    if (result?.code === "landed") this.#batchSize.observe({ pool }, batch.length);
  }

  judged(pool: string, { failure, judge }: Verdict): void {
    // A panel sends a change back once, however many of its reviewers have refused it.
    if (failure && judge !== "panelist") this.#sentBack.inc({ pool, code: failure.code });
  }

  taskDone(pool: string, { status }: Task, attempt: Attempt | undefined): void {
    if (status.state !== "done" || status.outcome === "skipped") return;
    this.#done.inc({ pool, outcome: status.outcome });
    if (status.outcome !== "landed" || attempt === undefined) return;
    this.#refineRounds.observe({ pool }, attempt.round - 1);
    this.#seconds.observe({ pool }, (status.endedAt.getTime() - attempt.startedAt.getTime()) / 1000);
  }

  breakerTripped(pool: string): void {
    this.#breakerTrips.inc({ pool });
  }
}
