import { Bus } from "@laneway/bus";
import { Loop, troubleReporter, type Logger } from "@laneway/runtime";
import { LOGGER, SETTINGS } from "@laneway/service";
import { countDemand, Database, findOverdueLanes } from "@laneway/store";
import { Inject, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from "@nestjs/common";
import { Announcer } from "./announcer.ts";
import { Contact } from "./contact.ts";
import { LaneDesk } from "./lane-desk.ts";
import type { SchedulerSettings } from "./settings.ts";

const SWEEP_INTERVAL_MS = 1000;

/** Makes up for lost messages, and does what only the passing of time brings about. */
@Injectable()
export class Sweeper implements OnApplicationBootstrap, OnModuleDestroy {
  readonly #intervalMs: number;
  readonly #contact: Contact;
  readonly #report: (error: unknown) => void;
  #loop: Loop | undefined;

  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly desk: LaneDesk,
    private readonly announcer: Announcer,
    @Inject(SETTINGS) private readonly settings: SchedulerSettings,
    @Inject(LOGGER) logger: Logger,
  ) {
    this.#intervalMs = Math.min(SWEEP_INTERVAL_MS, settings.leaseMs / 8);
    this.#contact = new Contact(settings.leaseMs / 2);
    this.#report = troubleReporter(logger, "sweep");
  }

  onApplicationBootstrap(): void {
    this.bus.onConnect(() => {
      this.#contact.lose();
      this.#loop?.wake();
    });
    this.#loop = new Loop(
      this.#intervalMs,
      () => this.#sweep(),
      (error) => {
        this.#contact.lose();
        this.#report(error);
      },
    );
  }

  async onModuleDestroy(): Promise<void> {
    await this.#loop?.stop();
  }

  async #sweep(): Promise<void> {
    if (!this.bus.isConnected) return this.#contact.lose();
    const [demand, overdue] = await Promise.all([
      countDemand(this.database),
      findOverdueLanes(this.database),
      this.bus.check(),
    ]);
    this.#contact.confirm(Date.now());
    for (const { pool, kind, startable } of demand) {
      if (startable > 0) this.announcer.startable(pool, kind);
    }
    if (!this.#contact.hasLasted(this.settings.leaseMs)) return;
    for (const lane of overdue) await this.desk.expire(lane).catch(this.#report);
  }
}
