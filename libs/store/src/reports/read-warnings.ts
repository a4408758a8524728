import type { Warning } from "@laneway/api";
import { statement, type Sql } from "../connection/database.ts";

const MOST_WARNINGS = 100;

// Many lanes of a run may say the same, and the first of them speaks for all.
const warnings = statement(`
  SELECT wanted.id AS run, code, message, task FROM unnest($1::text[]) AS wanted(id), LATERAL (
    SELECT * FROM (
      SELECT DISTINCT ON (code, message) id, code, message, task FROM events
      WHERE run_id = wanted.id AND type = 'lane.warning' ORDER BY code, message, id
    ) AS first_said ORDER BY id LIMIT ${MOST_WARNINGS}
  ) AS found ORDER BY found.id`);

/** The warnings of each of these runs, by its id. */
export async function readWarnings(sql: Sql, runs: readonly string[]): Promise<Map<string, Warning[]>> {
  const byRun = new Map(runs.map((run): [string, Warning[]] => [run, []]));
  for (const { run, ...warning } of await sql.rows<Warning & { run: string }>(warnings, runs))
    byRun.get(run)?.push(warning);
  return byRun;
}
