import { Loop, troubleReporter, type Logger } from "@laneway/runtime";
import { LOGGER, SETTINGS } from "@laneway/service";
import { Database, pruneLeftovers, pruneOutput, pruneRun, pruneWatches } from "@laneway/store";
import { Inject, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from "@nestjs/common";
import type { SchedulerSettings } from "./settings.ts";

const PRUNE_INTERVAL_MS = 10 * 60_000;

/** Keeps the database within its bounds. A tick is one batch, so a stop never waits for a backlog. */
@Injectable()
export class Pruner implements OnApplicationBootstrap, OnModuleDestroy {
  #loop: Loop | undefined;

  constructor(
    private readonly database: Database,
    @Inject(SETTINGS) private readonly settings: SchedulerSettings,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  onApplicationBootstrap(): void {
    const tick = async (): Promise<void> => {
      if (await this.#pruneBatch()) this.#loop?.wake();
    };
    this.#loop = new Loop(PRUNE_INTERVAL_MS, tick, troubleReporter(this.logger, "prune"));
  }

  async onModuleDestroy(): Promise<void> {
    await this.#loop?.stop();
  }

  /** False when nothing was due. */
  async #pruneBatch(): Promise<boolean> {
    const { keepLogsMs, keepRunsMs } = this.settings;
    if (await pruneLeftovers(this.database)) return true;
    if (await pruneWatches(this.database)) return true;
    if (keepLogsMs < Infinity && (await pruneOutput(this.database, keepLogsMs))) return true;
    const run = keepRunsMs < Infinity ? await pruneRun(this.database, keepRunsMs) : null;
    if (run !== null) this.logger.info({ run }, "run.pruned");
    return run !== null;
  }
}
