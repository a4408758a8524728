import { budgetIdOf, type BudgetLimit } from "@laneway/domain";
import { Loop, troubleReporter, type Logger } from "@laneway/runtime";
import { LOGGER, SETTINGS } from "@laneway/service";
import { bindOpenRuns, Database, replaceGroupBudgets } from "@laneway/store";
import { Inject, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from "@nestjs/common";
import type { GatewaySettings } from "../settings.ts";

const TRY_AGAIN_MS = 1000;

/** Schedulers enforce budgets, and read them from Postgres. So a gateway stores those of its settings when it starts. */
@Injectable()
export class GroupBudgets implements OnApplicationBootstrap, OnModuleDestroy {
  #loop: Loop | undefined;
  #areStored = false;

  constructor(
    private readonly database: Database,
    @Inject(SETTINGS) private readonly settings: GatewaySettings,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  /** A gateway may start before Postgres does. */
  onApplicationBootstrap(): void {
    if (this.settings.oidc === null) return;
    this.#loop = new Loop(
      TRY_AGAIN_MS,
      () => this.storeOnce(),
      troubleReporter(this.logger, "store the groups' budgets"),
    );
  }

  async onModuleDestroy(): Promise<void> {
    await this.#loop?.stop();
  }

  async storeOnce(): Promise<void> {
    if (this.#areStored) return;
    const limits = new Map<string, BudgetLimit>();
    for (const { group, budget } of this.settings.oidc?.roles ?? []) {
      if (budget) limits.set(budgetIdOf({ type: "group", name: group }), budget);
    }
    await this.database.transaction((transaction) => replaceGroupBudgets(transaction, limits));
    await bindOpenRuns(this.database);
    this.#areStored = true;
  }
}
