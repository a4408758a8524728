import { heedBudgets } from "@laneway/domain";
import { Loop, troubleReporter, type Logger } from "@laneway/runtime";
import { LOGGER } from "@laneway/service";
import { Database, decide, findRunsAtOddsWithBudgets } from "@laneway/store";
import { Inject, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from "@nestjs/common";
import { Announcer } from "./announcer.ts";

const LOOK_AGAIN_MS = 1000;

/**
 * A run checks its budgets in each of its own decisions. This covers what happens between them: it stops the runs whose
 * budget others have used up, and resumes those whose budget has been raised or has renewed.
 */
@Injectable()
export class BudgetEnforcer implements OnApplicationBootstrap, OnModuleDestroy {
  readonly #report: (error: unknown) => void;
  #loop: Loop | undefined;

  constructor(
    private readonly database: Database,
    private readonly announcer: Announcer,
    @Inject(LOGGER) logger: Logger,
  ) {
    this.#report = troubleReporter(logger, "enforce budgets");
  }

  onApplicationBootstrap(): void {
    this.#loop = new Loop(LOOK_AGAIN_MS, () => this.#enforceAll(), this.#report);
  }

  async onModuleDestroy(): Promise<void> {
    await this.#loop?.stop();
  }

  async #enforceAll(): Promise<void> {
    // One run whose decision fails must not let the others go on spending.
    for (const run of await findRunsAtOddsWithBudgets(this.database)) await this.#enforce(run).catch(this.#report);
  }

  async #enforce(run: string): Promise<void> {
    const { decision } = await decide(this.database, run, "scheduler", heedBudgets);
    await this.announcer.decided(decision);
  }
}
