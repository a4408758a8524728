import { Loop, troubleReporter, type Logger } from "@laneway/runtime";
import { LOGGER, SETTINGS } from "@laneway/service";
import { Database, findDueWatches, tickWatch } from "@laneway/store";
import { Inject, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from "@nestjs/common";
import { Announcer } from "./announcer.ts";
import type { SchedulerSettings } from "./settings.ts";

const LOOK_AGAIN_MS = 1000;

/** Makes the ticks of the watches that are due. */
@Injectable()
export class WatchTicker implements OnApplicationBootstrap, OnModuleDestroy {
  readonly #report: (error: unknown) => void;
  #loop: Loop | undefined;

  constructor(
    private readonly database: Database,
    private readonly announcer: Announcer,
    @Inject(SETTINGS) private readonly settings: SchedulerSettings,
    @Inject(LOGGER) logger: Logger,
  ) {
    this.#report = troubleReporter(logger, "tick the watches");
  }

  onApplicationBootstrap(): void {
    if (this.settings.ticksWatches) this.#loop = new Loop(LOOK_AGAIN_MS, () => this.#tickAll(), this.#report);
  }

  async onModuleDestroy(): Promise<void> {
    await this.#loop?.stop();
  }

  async #tickAll(): Promise<void> {
    // One watch that cannot tick must not keep the others from their turn.
    for (const watch of await findDueWatches(this.database)) await this.#tick(watch).catch(this.#report);
  }

  async #tick(watch: string): Promise<void> {
    for (const decision of await tickWatch(this.database, watch, this.settings.forgePollMs))
      await this.announcer.decided(decision);
  }
}
