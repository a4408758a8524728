import type { SharedBudget, BudgetLimit } from "@laneway/domain";
import { statement, type Sql, type Transaction } from "../connection/database.ts";

/** By the database's clock, so that every replica turns the day at the same moment. */
const UTC_NOW = "(clock_timestamp() AT TIME ZONE 'UTC')";

// An agent may correct its cost downwards just after midnight, which would leave a period below nothing.
const BUDGETS = `
  SELECT id, json_build_object('cost_usd', cost_usd, 'per', per) AS "limit",
    (SELECT greatest(sum(spending.cost_usd), 0) FROM spending WHERE budget = id AND day >= start::date)::float8 AS "spentUsd",
    (start + ('1 ' || per)::interval) AT TIME ZONE 'UTC' AS "renewsAt"
  FROM budgets, date_trunc(per, ${UTC_NOW}) AS start`;

const byIds = statement(`${BUDGETS} WHERE id = ANY($1) ORDER BY array_position($1, id)`);
const all = statement(`${BUDGETS} ORDER BY id COLLATE "C"`);

// Every transaction takes these rows in the same order, so two of them cannot wait for each other.
const spend = statement(`
  INSERT INTO spending SELECT budget, ${UTC_NOW}::date, round($2::numeric, 9) FROM unnest($1::text[]) AS budget ORDER BY budget
  ON CONFLICT (budget, day) DO UPDATE SET cost_usd = spending.cost_usd + EXCLUDED.cost_usd`);

const upsert = statement(`
  INSERT INTO budgets VALUES ($1, $2, $3) ON CONFLICT (id) DO UPDATE SET cost_usd = EXCLUDED.cost_usd, per = EXCLUDED.per`);
const remove = statement("DELETE FROM budgets WHERE id = $1");
const lockGroups = statement("SELECT pg_advisory_xact_lock(hashtext('laneway.group-budgets'))");
const removeOtherGroups = statement("DELETE FROM budgets WHERE id LIKE 'group:%' AND id <> ALL($1)");

/** In the order of `ids`. One that has been removed is left out. */
export function readBudgets(sql: Sql, ids: readonly string[]): Promise<SharedBudget[]> {
  return sql.rows(byIds, ids);
}

export function listBudgets(sql: Sql): Promise<SharedBudget[]> {
  return sql.rows(all);
}

/** It is counted in full against each of the budgets. */
export function recordSpending(transaction: Transaction, budgets: readonly string[], costUsd: number): void {
  if (budgets.length > 0 && costUsd !== 0) transaction.send(spend, budgets, costUsd);
}

export async function storeBudget(sql: Sql, id: string, { cost_usd, per }: BudgetLimit): Promise<void> {
  await sql.rows(upsert, id, cost_usd, per);
}

export async function removeBudget(sql: Sql, id: string): Promise<void> {
  await sql.rows(remove, id);
}

/** Afterwards no other group has a budget. */
export async function replaceGroupBudgets(transaction: Transaction, limits: Map<string, BudgetLimit>): Promise<void> {
  await transaction.rows(lockGroups);
  await transaction.rows(removeOtherGroups, [...limits.keys()]);
  for (const [id, limit] of limits) await storeBudget(transaction, id, limit);
}
