import type { BudgetReport } from "@laneway/api";
import { table } from "../terminal/layout.ts";
import { colors } from "../terminal/output.ts";
import { plainLine } from "../terminal/plain-text.ts";
import { formatCost } from "./figures.ts";

export function budgetsView(budgets: BudgetReport[]): string {
  const rows = budgets.map(({ holder, name, cost_usd, per, spent_usd, remaining_usd, renews_at }) => [
    plainLine(holder === "group" ? `${name} (group)` : name),
    `${formatCost(cost_usd)}/${per}`,
    formatCost(spent_usd),
    remaining_usd === 0 ? colors.red("nothing") : formatCost(remaining_usd),
    `${renews_at.slice(0, 16)}Z`,
  ]);
  return table([["NAME", "BUDGET", "SPENT", "LEFT", "RENEWS"].map(colors.dim), ...rows]).join("\n");
}
