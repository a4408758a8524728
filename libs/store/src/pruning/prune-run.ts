import { statement, type Sql } from "../connection/database.ts";

// Its output goes first, in batches, so that what cascades from here is small.
const prune = statement(`
  WITH pruned AS (
    DELETE FROM runs WHERE id = (
      SELECT id FROM runs WHERE ended_at < now() - $1 * interval '1 millisecond' AND output_pruned_at IS NOT NULL
      ORDER BY ended_at LIMIT 1 FOR UPDATE SKIP LOCKED
    ) RETURNING id, repo_identity
  )
  INSERT INTO pruned_runs SELECT id, repo_identity, now() FROM pruned RETURNING id`);

/** Deletes one run that ended longer ago than that, and returns its id. Null when there is none. */
export async function pruneRun(sql: Sql, keepMs: number): Promise<string | null> {
  const [run] = await sql.rows<{ id: string }>(prune, keepMs);
  return run?.id ?? null;
}
