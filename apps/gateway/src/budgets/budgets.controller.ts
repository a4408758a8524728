import type { BudgetList, BudgetReport } from "@laneway/api";
import { Controller } from "@nestjs/common";
import { Handles, type Call } from "../http/handles.ts";
import { BudgetsService } from "./budgets.service.ts";

@Controller()
export class BudgetsController {
  constructor(private readonly budgets: BudgetsService) {}

  @Handles("listOwnBudgets")
  async listOwn({ caller }: Call<"listOwnBudgets">): Promise<BudgetList> {
    return { items: await this.budgets.listOwn(caller) };
  }

  @Handles("listBudgets")
  async list({ caller }: Call<"listBudgets">): Promise<BudgetList> {
    return { items: await this.budgets.list(caller) };
  }

  @Handles("setBudget")
  set({ caller, token, body }: Call<"setBudget">): Promise<BudgetReport> {
    return this.budgets.set(caller, token, body);
  }

  @Handles("removeBudget")
  remove({ caller, token }: Call<"removeBudget">): Promise<BudgetReport> {
    return this.budgets.remove(caller, token);
  }
}
