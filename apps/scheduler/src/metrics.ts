import { outcomeOf, type Decision } from "@laneway/domain";
import { troubleReporter, type Logger } from "@laneway/runtime";
import { LOGGER, SETTINGS } from "@laneway/service";
import { Database, readGauges } from "@laneway/store";
import { Inject, Injectable } from "@nestjs/common";
import { Registry } from "prom-client";
import { BuilderMetrics } from "./metrics/builder-metrics.ts";
import { DeliveryMetrics } from "./metrics/delivery-metrics.ts";
import { GateMetrics } from "./metrics/gate-metrics.ts";
import { LaneMetrics } from "./metrics/lane-metrics.ts";
import { registerStateGauges } from "./metrics/state-gauges.ts";
import { UsageMetrics } from "./metrics/usage-metrics.ts";
import type { SchedulerSettings } from "./settings.ts";

/**
 * Each scheduler counts the decisions that it has made itself, so counters add up across replicas. Those of known
 * pools start at 0, since Prometheus sees no increase in a series that first appears as 1.
 */
@Injectable()
export class SchedulerMetrics {
  readonly #lanes: LaneMetrics;
  readonly #delivery: DeliveryMetrics;
  readonly #gate: GateMetrics;
  readonly #usage: UsageMetrics;
  readonly #builders: BuilderMetrics;

  constructor(
    registry: Registry,
    database: Database,
    @Inject(SETTINGS) { pools }: SchedulerSettings,
    @Inject(LOGGER) logger: Logger,
  ) {
    this.#lanes = new LaneMetrics(registry, pools);
    this.#delivery = new DeliveryMetrics(registry, pools);
    this.#gate = new GateMetrics(registry, pools);
    this.#usage = new UsageMetrics(registry, pools);
    this.#builders = new BuilderMetrics(registry);
    const report = troubleReporter(logger, "read the gauges");
    registerStateGauges(registry, pools, () => readGauges(database).catch(report));
  }

  /** Goes by the events, since a record may change in many decisions and its event comes once. */
  observe({ run, lanes, tasks, attempts, verdicts, events }: Decision): void {
    const named = (type: string, key: "lane" | "task"): Set<string | null> =>
      new Set(events.filter((event) => event.type === type).map((event) => event[key]));
    const [claimed, ended] = [named("lane.claimed", "lane"), named("lane.ended", "lane")];
    const done = named("task.done", "task");

    for (const lane of lanes) {
      if (claimed.has(lane.id)) {
        this.#lanes.claimed(lane);
        this.#builders.claimed(lane);
      }
      if (!ended.has(lane.id)) continue;
      this.#lanes.ended(lane);
      this.#delivery.laneEnded(lane);
      this.#gate.laneEnded(lane);
      this.#usage.ended(lane);
      this.#builders.ended(lane);
    }
    for (const verdict of verdicts) {
      this.#delivery.judged(run.pool, verdict);
      this.#builders.judged(run.pool, verdict);
    }
    for (const task of tasks.filter(({ id }) => done.has(id))) {
      const attempt = attempts.find(({ id }) => id === task.attempt);
      this.#delivery.taskDone(run.pool, task, attempt);
      if (attempt && outcomeOf(task) === "landed") this.#builders.landed(run.pool, attempt);
    }
    for (const { type, code } of events) if (type === "lane.warning" && code) this.#gate.warned(run.pool, code);
    if (events.some(({ type, code }) => type === "run.halting" && code === "breaker.open"))
      this.#delivery.breakerTripped(run.pool);
  }
}
