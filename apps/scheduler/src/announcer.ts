import { setImmediate } from "node:timers/promises";
import { Bus, noteIsWaiting, subjects, type StationAddress } from "@laneway/bus";
import { noticesOf, type Decision, type Notices } from "@laneway/domain";
import type { Logger } from "@laneway/runtime";
import { LOGGER } from "@laneway/service";
import { Inject, Injectable } from "@nestjs/common";
import { SchedulerMetrics } from "./metrics.ts";

/** No person notices this delay, and a busy run then costs its followers one wake-up in place of several. */
const FOLLOWERS_DELAY_MS = 50;

/** Tells the world what has been committed. */
@Injectable()
export class Announcer {
  #queueChanged = (): void => undefined;
  /** The subjects on which followers are about to be woken. */
  readonly #dueToFollowers = new Set<string>();

  constructor(
    private readonly bus: Bus,
    private readonly metrics: SchedulerMetrics,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  onQueueChange(listener: () => void): void {
    this.#queueChanged = listener;
  }

  async decided(decision: Decision | null): Promise<void> {
    if (decision === null) return;
    const notices = noticesOf(decision);
    this.notify(notices);
    // The bus writes only once this code yields, and a lane that can start should not wait for the log's write.
    if (notices.startable.length > 0) await setImmediate();

    this.metrics.observe(decision);
    for (const { type, task, lane, code, actor } of decision.events) {
      // A watch's lanes end every minute, and mostly find nothing.
      const isWorthALine = type.startsWith("run.") || (type === "lane.ended" && !code?.startsWith("found_"));
      const level = isWorthALine ? "info" : "debug";
      this.logger[level]({ run: decision.run.id, task, lane, code, actor }, type);
    }
  }

  notify({ run, startable, stops, told, queueChanged }: Notices): void {
    for (const lanes of startable) this.startable(lanes, lanes.kind, run);
    for (const stop of stops) this.bus.publish(subjects.stop(stop), stop.lane);
    for (const each of told) this.bus.publish(subjects.stop(each), noteIsWaiting(each.lane));
    this.#wakeFollowers(subjects.events(run));
    if (queueChanged) this.#queueChanged();
  }

  /** `run` is given when it has just opened the lane. */
  startable(address: StationAddress, kind: string, run?: string): void {
    this.bus.publish(subjects.startable(address, kind), run);
  }

  logGrew(lane: string): void {
    this.#wakeFollowers(subjects.log(lane));
  }

  /** Workers are told at once, and those who only follow a run or a log a moment later. */
  #wakeFollowers(subject: string): void {
    const isFirst = this.#dueToFollowers.size === 0;
    this.#dueToFollowers.add(subject);
    if (!isFirst) return;
    setTimeout(() => {
      for (const due of this.#dueToFollowers) this.bus.publish(due);
      this.#dueToFollowers.clear();
    }, FOLLOWERS_DELAY_MS);
  }
}
