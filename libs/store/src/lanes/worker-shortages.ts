import type { ScarceResource, WorkerShortage } from "@laneway/domain";
import { statement, type Sql } from "../connection/database.ts";
import { storable } from "../schema/row-sql.ts";

/** A worker repeats its word more often than this, so the row of one that has died soon stops counting. */
const BELIEVED_FOR = "30 seconds";

const record = statement(`
  INSERT INTO worker_shortages VALUES ($1, $2, $3, $4, clock_timestamp() + interval '${BELIEVED_FOR}')
  ON CONFLICT (pool, station, worker) DO UPDATE SET resource = EXCLUDED.resource, until = EXCLUDED.until`);
const forget = statement("DELETE FROM worker_shortages WHERE pool = $1 AND station = $2 AND worker = $3");
const current = statement(`
  SELECT pool, station, worker, resource FROM worker_shortages
  WHERE pool = ANY($1) AND until > clock_timestamp() ORDER BY worker`);

/** A null resource says that the worker takes lanes again. */
export async function recordShortage(
  sql: Sql,
  { pool, station, worker }: { pool: string; station: string; worker: string },
  resource: ScarceResource | null,
): Promise<void> {
  if (resource === null) await sql.rows(forget, pool, station, storable(worker));
  else await sql.rows(record, pool, station, storable(worker), resource);
}

export function findShortages(sql: Sql, pools: readonly string[]): Promise<WorkerShortage[]> {
  return sql.rows(current, pools);
}
