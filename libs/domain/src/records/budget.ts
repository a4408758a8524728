import { z } from "zod";

const MOST_USD = 1_000_000_000;
const AMOUNT = `must be an amount in US dollars, from 0 to ${MOST_USD}`;

export const budgetLimitSchema = z.strictObject({
  cost_usd: z.number(AMOUNT).min(0, AMOUNT).max(MOST_USD, AMOUNT).describe("In US dollars. 0 lets no agent start."),
  per: z.enum(["day", "month"], "must be day or month").describe("A calendar day or month, in UTC."),
});
export type BudgetLimit = z.infer<typeof budgetLimitSchema>;

/** Whom a budget binds: a token or a person with all the tokens that they make, or the people of a group. */
export interface BudgetHolder {
  readonly type: "token" | "group";
  readonly name: string;
}

/** A limit that many runs share, and what they have spent of it in the present day or month. */
export interface SharedBudget {
  readonly id: string;
  readonly limit: BudgetLimit;
  readonly spentUsd: number;
  readonly renewsAt: Date;
}

export function budgetIdOf({ type, name }: BudgetHolder): string {
  return `${type}:${name}`;
}

export function holderOfBudget(id: string): BudgetHolder {
  const name = id.slice(id.indexOf(":") + 1);
  return { type: id.startsWith("group:") ? "group" : "token", name };
}

export function remainingUsd({ limit, spentUsd }: SharedBudget): number {
  // Rounded as usage is, so that 0.1 and 0.2 use up 0.3.
  return Math.max(0, Number((limit.cost_usd - spentUsd).toFixed(9)));
}
