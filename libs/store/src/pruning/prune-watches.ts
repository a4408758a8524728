import { statement, type Sql } from "../connection/database.ts";

// Its row, and the last of its lanes, go with its own run.
const prune = statement(`
  DELETE FROM runs WHERE id IN (SELECT id FROM watches WHERE ended_at < now() - interval '30 days' LIMIT 100) RETURNING id`);

/** Deletes one batch of the watches that ended a month ago. False when there was none left. */
export async function pruneWatches(sql: Sql): Promise<boolean> {
  return (await sql.rows(prune)).length > 0;
}
