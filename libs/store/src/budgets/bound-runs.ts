import { isDeepStrictEqual } from "node:util";
import { overrunAmong, type Reason } from "@laneway/domain";
import { statement, type Sql } from "../connection/database.ts";
import { readBudgets } from "./budgets.ts";

/** The budgets that bind a caller: its own, those of its makers, and that of the group which it comes from. */
function budgetsBinding(name: string, madeBy: string): string {
  return `ARRAY(
    SELECT budgets.id FROM budgets, (
      SELECT * FROM tokens WHERE name = ${name} AND tokens.created_at <= ${madeBy} ORDER BY tokens.created_at DESC LIMIT 1
    ) AS token
    WHERE budgets.id = ANY(ARRAY(SELECT 'token:' || unnest(token.name || token.makers)) || ('group:' || token.group_name))
    ORDER BY budgets.id
  )`;
}

const OF_ITS_SUBMITTER = budgetsBinding("runs.submitted_by", "runs.created_at");

const ofCaller = statement(`SELECT ${budgetsBinding("$1", "clock_timestamp()")} AS ids`);
const unbound = statement(`SELECT id FROM runs WHERE ended_at IS NULL AND NOT budgets @> ${OF_ITS_SUBMITTER}`);
const bind = statement(`
  UPDATE runs SET budgets = ARRAY(SELECT DISTINCT unnest(runs.budgets || ${OF_ITS_SUBMITTER})) WHERE id = $1`);

// A run that waits for an approval, or for its place again, may still have agents at work.
const spendingOrWaiting = statement(`
  SELECT id, budgets, reason FROM runs
  WHERE ended_at IS NULL AND budgets <> '{}' AND (
    state IN ('active', 'reviewing')
    OR (state IN ('proposed', 'queued') AND (tally->'runningLanes')::integer > 0)
    OR reason->'remedy'->>'type' = 'raise_budget'
  ) ORDER BY number`);

/** The ids of the budgets that bind what this token or person submits now. */
export async function budgetsOfCaller(sql: Sql, name: string): Promise<string[]> {
  return (await sql.rows<{ ids: string[] }>(ofCaller, name))[0]?.ids ?? [];
}

/** Makes a new budget bind the runs that are open already. One at a time, since each needs its run's lock. */
export async function bindOpenRuns(sql: Sql): Promise<void> {
  for (const { id } of await sql.rows<{ id: string }>(unbound)) await sql.rows(bind, id);
}

/** The runs that work although a budget is used up, and those that are parked for a reason that is no longer true. */
export async function findRunsAtOddsWithBudgets(sql: Sql): Promise<string[]> {
  const runs = await sql.rows<{ id: string; budgets: string[]; reason: Reason | null }>(spendingOrWaiting);
  if (runs.length === 0) return [];
  const budgets = await readBudgets(sql, [...new Set(runs.flatMap((run) => run.budgets))]);
  const atOdds = runs.filter((run) => {
    const overrun = overrunAmong(budgets.filter(({ id }) => run.budgets.includes(id)));
    return !isDeepStrictEqual(overrun, run.reason);
  });
  return atOdds.map(({ id }) => id);
}
