import { Bus, subjects } from "@laneway/bus";
import { stationOf, type Decision, type LaneKind, type Notices } from "@laneway/domain";
import type { Logger } from "@laneway/runtime";
import { LOGGER } from "@laneway/service";
import { Inject, Injectable } from "@nestjs/common";
import { SchedulerMetrics } from "./metrics.ts";

/** Tells the world what has been committed. */
@Injectable()
export class Announcer {
  #queueChanged = (): void => undefined;

  constructor(
    private readonly bus: Bus,
    private readonly metrics: SchedulerMetrics,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  onQueueChange(listener: () => void): void {
    this.#queueChanged = listener;
  }

  decided(decision: Decision | null): void {
    if (decision === null) return;
    this.notify(decision.notices);
    this.metrics.observe(decision);
    for (const { type, task, lane, code, actor } of decision.events) {
      const level = type.startsWith("run.") || type === "lane.ended" ? "info" : "debug";
      this.logger[level]({ run: decision.run.id, task, lane, code, actor }, type);
    }
  }

  notify({ run, startable, stops, queueChanged }: Notices): void {
    for (const { pool, kind } of startable) this.startable(pool, kind);
    for (const { pool, kind, lane } of stops) this.bus.publish(subjects.stop({ pool, station: stationOf(kind) }), lane);
    this.bus.publish(subjects.events(run));
    if (queueChanged) this.#queueChanged();
  }

  startable(pool: string, kind: LaneKind): void {
    this.bus.publish(subjects.startable({ pool, station: stationOf(kind) }, kind));
  }

  logGrew(lane: string): void {
    this.bus.publish(subjects.log(lane));
  }
}
