import type { LeaseKey, LogStream } from "@laneway/domain";
import { statement, type Sql } from "../connection/database.ts";
import { storable } from "../schema/row-sql.ts";

// The share lock orders this against the lane's end, so a reader that has seen the end has seen all of its output.
const append = statement(`
  WITH held AS (SELECT id FROM lanes WHERE id = $1 AND token_hash = $2 AND state = 'claimed' FOR SHARE),
    stored AS (
      INSERT INTO lane_output SELECT id, $3, $4, $5 FROM held
      ON CONFLICT (lane_id, stream, serial) DO UPDATE SET text = EXCLUDED.text WHERE EXCLUDED.stream = 'checkpoint'
    ),
    dropped AS (
      DELETE FROM lane_output WHERE lane_id = (SELECT id FROM held) AND stream = $3 AND serial BETWEEN $6 AND $7
    )
  SELECT FROM held`);

export interface OutputChunk {
  stream: LogStream;
  serial: number;
  text: string;
  /** The serials of earlier chunks that make way for this one. */
  drop?: { from: number; to: number } | undefined;
}

/** False for a stale token. A chunk that arrives twice is stored once. */
export async function appendOutput(
  sql: Sql,
  { lane, tokenHash }: LeaseKey,
  { stream, serial, text, drop }: OutputChunk,
): Promise<boolean> {
  const { from = null, to = null } = drop ?? {};
  return (await sql.rows(append, lane, tokenHash, stream, serial, storable(text), from, to)).length > 0;
}
