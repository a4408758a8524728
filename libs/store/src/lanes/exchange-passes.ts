import type { LeaseKey } from "@laneway/domain";
import { statement, type Sql } from "../connection/database.ts";

const exchange = statement(`
  WITH held AS (SELECT run_id FROM lanes WHERE id = $1 AND token_hash = $2 AND state = 'claimed'),
    recorded AS (INSERT INTO check_passes SELECT run_id, unnest($3::text[]) FROM held ON CONFLICT DO NOTHING)
  SELECT found.key FROM held, unnest($4::text[]) AS asked(key),
  LATERAL (SELECT key FROM check_passes WHERE run_id = held.run_id AND key = asked.key LIMIT 1) AS found`);

/** Remembers the checks that have passed, and answers which of those asked for have passed in this run before. */
export async function exchangePasses(
  sql: Sql,
  { lane, tokenHash }: LeaseKey,
  record: string[],
  ask: string[],
): Promise<string[]> {
  return (await sql.rows<{ key: string }>(exchange, lane, tokenHash, record, ask)).map(({ key }) => key);
}
