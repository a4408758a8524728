import type { WatchSubject } from "@laneway/domain";
import { statement, type Sql } from "../connection/database.ts";

export interface WatchCount {
  pool: string;
  type: WatchSubject["type"];
  /** Its last look at the forge has failed. */
  isFailing: boolean;
  count: number;
}

const count = statement(`
  SELECT pool, subject->>'type' AS type, last_failure IS NOT NULL AS "isFailing", count(*)::integer AS count
  FROM watches JOIN runs USING (id) LEFT JOIN retries ON retries.run_id = id
  WHERE watches.ended_at IS NULL GROUP BY 1, 2, 3`);

export function countWatches(sql: Sql): Promise<WatchCount[]> {
  return sql.rows(count);
}
