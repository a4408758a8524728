import { FLAKE_LIFETIME } from "../checks/exchange-flakes.ts";
import { PASS_LIFETIME } from "../checks/exchange-passes.ts";
import { statement, type Sql } from "../connection/database.ts";

const ROWS_PER_BATCH = 1000;

function batchOf(table: string, isStale: string): string {
  return `DELETE FROM ${table} WHERE ctid = ANY(ARRAY(
    SELECT ctid FROM ${table} WHERE ${isStale} LIMIT ${ROWS_PER_BATCH} FOR UPDATE SKIP LOCKED
  )) RETURNING 1`;
}

const prune = statement(`
  WITH holds AS (${batchOf("agent_holds", "greatest(until, ramp_until) < now()")}),
    shortages AS (${batchOf("worker_shortages", "until < now()")}),
    passes AS (${batchOf("repository_passes", `recorded_at < now() - ${PASS_LIFETIME}`)}),
    flakes AS (${batchOf("flaky_checks", `last_seen_at < now() - ${FLAKE_LIFETIME}`)}),
    unswept AS (${batchOf("pruned_runs", "pruned_at < now() - interval '1 year'")}),
    sign_ins AS (${batchOf("sign_ins", "expires_at < now() - interval '1 day'")}),
    spending AS (${batchOf("spending", "day < now() - interval '2 months'")}),
    acts AS (${batchOf("acts", "at < now() - interval '400 days'")})
  TABLE holds UNION ALL TABLE shortages UNION ALL TABLE passes UNION ALL TABLE flakes UNION ALL TABLE unswept
  UNION ALL TABLE sign_ins UNION ALL TABLE spending UNION ALL TABLE acts`);

/**
 * Deletes one batch of the holds, shortages, passes, flakes, sign-ins, spending and acts that have run out, and of the
 * pruned runs whose repository has had no run for a year. False when there was none left.
 */
export async function pruneLeftovers(sql: Sql): Promise<boolean> {
  return (await sql.rows(prune)).length > 0;
}
