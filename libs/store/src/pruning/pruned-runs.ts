import { statement, type Sql } from "../connection/database.ts";

/** The run that takes these on waits for them, so a backlog is spread over several. */
const RUNS_PER_LANE = 50;

const SAME_REPO = "repo_identity = (SELECT repo_identity FROM runs WHERE id = $1)";
const find = statement(`SELECT id FROM pruned_runs WHERE ${SAME_REPO} ORDER BY pruned_at LIMIT ${RUNS_PER_LANE}`);
const forget = statement(`DELETE FROM pruned_runs WHERE ${SAME_REPO} AND id = ANY($2)`);

/** Pruned runs of this run's repository whose lane refs have not been deleted yet. */
export async function findPrunedRuns(sql: Sql, run: string): Promise<string[]> {
  return (await sql.rows<{ id: string }>(find, run)).map(({ id }) => id);
}

/** A lane of this run has deleted their refs. It can speak only for its own repository. */
export async function forgetPrunedRuns(sql: Sql, run: string, swept: readonly string[]): Promise<void> {
  if (swept.length > 0) await sql.rows(forget, run, swept);
}
