import { statement, type Sql } from "../connection/database.ts";

// There is no index on `expires_at`: every heartbeat would have to write to it, and live lanes are few.
const overdue = statement("SELECT id FROM lanes WHERE state <> 'ended' AND expires_at < clock_timestamp() LIMIT 1000");
const claimed = statement("SELECT id FROM lanes WHERE state = 'claimed'");

/** Lanes whose lease, or whose wait for a worker, has run out. */
export async function findOverdueLanes(sql: Sql): Promise<string[]> {
  return (await sql.rows<{ id: string }>(overdue)).map(({ id }) => id);
}

export async function findClaimedLanes(sql: Sql): Promise<string[]> {
  return (await sql.rows<{ id: string }>(claimed)).map(({ id }) => id);
}
