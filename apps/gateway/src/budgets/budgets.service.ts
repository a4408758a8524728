import { describeBudget, isWithin, type BudgetReport, type Grant } from "@laneway/api";
import { budgetIdOf, known, Refusal, type BudgetLimit } from "@laneway/domain";
import { SETTINGS } from "@laneway/service";
import {
  bindOpenRuns,
  budgetsOfCaller,
  Database,
  listBudgets,
  readBudgets,
  recordAct,
  removeBudget,
  storeBudget,
  tokensEverCalled,
  type Sql,
  type Transaction,
} from "@laneway/store";
import { Inject, Injectable } from "@nestjs/common";
import type { GatewaySettings } from "../settings.ts";

/**
 * A budget belongs to a token's name, so replacing the token forgives nothing. It can still be set once the token is
 * revoked, since it goes on binding the runs and the tokens that the token has left behind.
 */
@Injectable()
export class BudgetsService {
  constructor(
    private readonly database: Database,
    @Inject(SETTINGS) private readonly settings: GatewaySettings,
  ) {}

  async listOwn({ name }: Grant): Promise<BudgetReport[]> {
    return (await readBudgets(this.database, await budgetsOfCaller(this.database, name))).map(describeBudget);
  }

  async list(caller: Grant): Promise<BudgetReport[]> {
    const budgets = (await listBudgets(this.database)).map(describeBudget);
    const tokens = await tokensEverCalled(this.database, ...budgets.map(({ name }) => name));
    const groups = this.settings.oidc?.roles ?? [];
    return budgets.filter(({ holder, name }) => {
      const reach =
        holder === "group" ? groups.find(({ group }) => group === name) : tokens.find((token) => token.name === name);
      return isWithin(reach ?? { repos: null, pools: null }, caller);
    });
  }

  async set(caller: Grant, name: string, limit: BudgetLimit): Promise<BudgetReport> {
    await this.database.transaction((transaction) => this.store(transaction, caller, name, limit));
    await this.bindOpenRuns();
    const [budget] = await readBudgets(this.database, [budgetIdOf({ type: "token", name })]);
    return describeBudget(known(budget, `the budget of ${name}`));
  }

  /** Call `bindOpenRuns` after the commit. */
  async store(transaction: Transaction, caller: Grant, name: string, limit: BudgetLimit): Promise<void> {
    await requireSayOverBudget(transaction, caller, name);
    await storeBudget(transaction, budgetIdOf({ type: "token", name }), limit);
    const message = `${name}, $${limit.cost_usd} a ${limit.per}`;
    await recordAct(transaction, { actor: caller.name, type: "budget.set", message });
  }

  bindOpenRuns(): Promise<void> {
    return bindOpenRuns(this.database);
  }

  remove(caller: Grant, name: string): Promise<BudgetReport> {
    return this.database.transaction(async (transaction) => {
      await requireSayOverBudget(transaction, caller, name);
      const [budget] = await readBudgets(transaction, [budgetIdOf({ type: "token", name })]);
      if (!budget) {
        throw new Refusal("not_found", {
          code: "budget.not_found",
          message: `${name} has no budget of its own.`,
          action: "List the budgets with: laneway budget list",
        });
      }
      await removeBudget(transaction, budget.id);
      await recordAct(transaction, { actor: caller.name, type: "budget.removed", message: name });
      return describeBudget(budget);
    });
  }
}

/** An admin who has a budget may only share that out, among the tokens that it binds. So nobody raises their own. */
async function requireSayOverBudget(sql: Sql, caller: Grant, name: string): Promise<void> {
  const tokens = await tokensEverCalled(sql, name);
  const [holder] = tokens;
  if (!holder || !isWithin(holder, caller)) {
    throw new Refusal("not_found", {
      code: "token.not_found",
      message: `There is no token or person ${name}.`,
      action: "List them with: laneway token list. A group's budget is set in LANEWAY_OIDC_ROLES.",
    });
  }
  // The name of a revoked token is free again, so a caller may only share its name with their maker.
  const [own] = await tokensEverCalled(sql, caller.name);
  const hasMadeAll = tokens.every(
    ({ makers, created_at }) => makers.includes(caller.name) && own !== undefined && own.created_at <= created_at,
  );
  if (hasMadeAll || (await budgetsOfCaller(sql, caller.name)).length === 0) return;
  throw new Refusal("forbidden", {
    code: "budget.forbidden",
    message: `${caller.name} is bound by a budget, so it may set only those of the tokens that it has made, and not that of ${name}.`,
    action: "Ask an admin who has no budget.",
  });
}
