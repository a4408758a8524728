import { statement, type Sql } from "../connection/database.ts";

/** Where a run works, which decides who may see and steer it. Neither ever changes. */
export interface RunPlace {
  repo: string;
  pool: string;
}

const placeOfRun = statement("SELECT repo, pool FROM runs WHERE id = $1");

// Hops from one repository to the next in the index, so the number of runs does not matter.
const distinctRepos = statement(`
  WITH RECURSIVE found(repo) AS (
    SELECT min(repo) FROM runs
    UNION ALL
    SELECT (SELECT min(repo) FROM runs WHERE runs.repo > found.repo) FROM found WHERE repo IS NOT NULL
  )
  SELECT repo FROM found WHERE repo IS NOT NULL`);

export async function findRunPlace(sql: Sql, run: string): Promise<RunPlace | undefined> {
  return (await sql.rows<RunPlace>(placeOfRun, run))[0];
}

export async function reposWithRuns(sql: Sql): Promise<string[]> {
  return (await sql.rows<{ repo: string }>(distinctRepos)).map(({ repo }) => repo);
}
