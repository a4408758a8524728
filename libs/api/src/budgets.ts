import { budgetLimitSchema, holderOfBudget, remainingUsd, type SharedBudget } from "@laneway/domain";
import { z } from "zod";
import type { Route } from "./route.ts";

export const budgetReportSchema = z.object({
  id: z.string().describe("token:NAME or group:NAME, as in the remedy raise_budget."),
  holder: z.enum(["token", "group"]).describe("A person's own budget is a token's."),
  name: z.string(),
  ...budgetLimitSchema.shape,
  spent_usd: z.number().describe("In the present day or month."),
  remaining_usd: z.number(),
  renews_at: z.iso.datetime(),
});
export type BudgetReport = z.infer<typeof budgetReportSchema>;

const budgetListSchema = z.object({ items: z.array(budgetReportSchema) });
export type BudgetList = z.infer<typeof budgetListSchema>;

export const BUDGET_ROUTES = {
  listOwnBudgets: {
    method: "GET",
    path: "/v1/me/budgets",
    permission: "read",
    summary: "The budgets that bind the caller's runs, and what has been spent of each",
    reply: budgetListSchema,
  },
  listBudgets: {
    method: "GET",
    path: "/v1/budgets",
    permission: "manage_tokens",
    summary: "The budgets of the tokens, people and groups within the caller's reach",
    reply: budgetListSchema,
  },
  setBudget: {
    method: "PUT",
    path: "/v1/tokens/{token}/budget",
    permission: "manage_tokens",
    summary: "Set the budget of a token or a person, by name. Runs stop or go on to match it",
    body: budgetLimitSchema,
    reply: budgetReportSchema,
  },
  removeBudget: {
    method: "DELETE",
    path: "/v1/tokens/{token}/budget",
    permission: "manage_tokens",
    summary: "Remove the budget of a token or a person, by name",
    reply: budgetReportSchema,
  },
} as const satisfies Record<string, Route>;

export function describeBudget(budget: SharedBudget): BudgetReport {
  const { type, name } = holderOfBudget(budget.id);
  return {
    id: budget.id,
    holder: type,
    name,
    ...budget.limit,
    spent_usd: budget.spentUsd,
    remaining_usd: remainingUsd(budget),
    renews_at: budget.renewsAt.toISOString(),
  };
}
