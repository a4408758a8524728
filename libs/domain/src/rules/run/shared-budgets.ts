import { Draft } from "../../draft/draft.ts";
import { read, type Rule } from "../../draft/rule.ts";
import { agentName } from "../../plan/agent-spec.ts";
import { agentsIn } from "../../plan/roles.ts";
import type { Plan, PlanSettings } from "../../plan/schema.ts";
import { hasKnownCost } from "../../plan/unpriced-agents.ts";
import { holderOfBudget, remainingUsd, type SharedBudget } from "../../records/budget.ts";
import type { Reason } from "../../records/reason.ts";
import { Refusal } from "../../refusal.ts";

/** The least that a lane is told, since a plan's limit cannot be 0. */
const ONE_CENT = 0.01;

/** The budgets that bind the run, with what this decision has spent. A run that has none reads nothing. */
function* budgetsOfRun(draft: Draft): Rule<SharedBudget[]> {
  if (draft.run.budgets.length === 0) return [];
  const stored = yield* read((source) => source.budgets());
  return stored.map((budget) => ({ ...budget, spentUsd: budget.spentUsd + draft.spentUsd }));
}

/** Of several budgets that are used up, it names the one that renews last, since the run has to wait for that. */
export function overrunAmong(budgets: readonly SharedBudget[]): Reason | null {
  const [last] = budgets
    .filter((budget) => remainingUsd(budget) === 0)
    .toSorted((a, b) => b.renewsAt.getTime() - a.renewsAt.getTime() || a.id.localeCompare(b.id, "en"));
  if (!last) return null;
  const { type, name } = holderOfBudget(last.id);
  const holder = type === "group" ? `the group ${name}` : name;
  return {
    code: "budget.exhausted",
    message: `The budget of ${holder}, $${last.limit.cost_usd} a ${last.limit.per}, is used up.`,
    remedy: { type: "raise_budget", budget: last.id },
    until: last.renewsAt.toISOString(),
  };
}

export function* budgetOverrun(draft: Draft): Rule<Reason | null> {
  return overrunAmong(yield* budgetsOfRun(draft));
}

/** A worker knows only of `limits.cost_usd`. So it is given the most that the run can come to under its budgets too. */
export function* settingsWithinBudgets(draft: Draft): Rule<PlanSettings> {
  const { settings, usage } = draft.run;
  const budgets = yield* budgetsOfRun(draft);
  if (budgets.length === 0) return settings;
  const affordable = Math.max(ONE_CENT, (usage.cost_usd ?? 0) + Math.min(...budgets.map(remainingUsd)));
  const cost_usd = Math.min(affordable, settings.limits.cost_usd ?? Infinity);
  return { ...settings, limits: { ...settings.limits, cost_usd } };
}

/** A budget would never see what an agent spends whose cost is unknown. */
export function requirePricedAgents({ agents, tasks }: Plan, budgets: readonly string[]): void {
  if (budgets.length === 0) return;
  const named = [agents, ...tasks.map((task) => task.agents ?? {})].flatMap((roles) => agentsIn(roles));
  const unpriced = named.find((agent) => !hasKnownCost(agent));
  if (unpriced === undefined) return;
  throw new Refusal("invalid", {
    code: "plan.invalid",
    message: `A budget binds this run, and cannot bound ${agentName(unpriced)}, which reports no cost.`,
    action: "Give that agent its prices in US dollars per million tokens: prices: {input: …, output: …}",
  });
}
