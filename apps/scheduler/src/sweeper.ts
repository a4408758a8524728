import { Bus } from "@laneway/bus";
import { Loop, troubleReporter, type Logger } from "@laneway/runtime";
import { LOGGER, SETTINGS } from "@laneway/service";
import { countDemand, Database, findOverdueLanes } from "@laneway/store";
import { Inject, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from "@nestjs/common";
import { Announcer } from "./announcer.ts";
import { ListeningPeriod } from "./listening-period.ts";
import { LanesService } from "./lanes.service.ts";
import type { SchedulerSettings } from "./settings.ts";

const SWEEP_INTERVAL_MS = 1000;

/** Makes up for lost messages, and does what only the passing of time brings about. */
@Injectable()
export class Sweeper implements OnApplicationBootstrap, OnModuleDestroy {
  readonly #intervalMs: number;
  readonly #listening: ListeningPeriod;
  readonly #report: (error: unknown) => void;
  #loop: Loop | undefined;

  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly lanes: LanesService,
    private readonly announcer: Announcer,
    @Inject(SETTINGS) private readonly settings: SchedulerSettings,
    @Inject(LOGGER) logger: Logger,
  ) {
    this.#intervalMs = Math.min(SWEEP_INTERVAL_MS, settings.leaseMs / 8);
    this.#listening = new ListeningPeriod(settings.leaseMs / 2);
    this.#report = troubleReporter(logger, "sweep");
  }

  onApplicationBootstrap(): void {
    this.bus.onConnect(() => {
      this.#listening.lose();
      this.#loop?.wake();
    });
    this.#loop = new Loop(
      this.#intervalMs,
      () => this.#sweep(),
      (error) => {
        this.#listening.lose();
        this.#report(error);
      },
    );
  }

  async onModuleDestroy(): Promise<void> {
    await this.#loop?.stop();
  }

  async #sweep(): Promise<void> {
    if (!this.bus.isConnected) return this.#listening.lose();
    const [demand, overdue] = await Promise.all([
      countDemand(this.database),
      findOverdueLanes(this.database),
      this.bus.check(),
    ]);
    this.#listening.confirm(Date.now());
    for (const lanes of demand) {
      if (lanes.startable > 0) this.announcer.startable(lanes, lanes.kind);
    }
    if (!this.#listening.hasLasted(this.settings.leaseMs)) return;
    for (const lane of overdue) await this.lanes.expire(lane).catch(this.#report);
  }
}
