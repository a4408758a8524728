import { describeWatch, type WatchReport } from "@laneway/api";
import { Refusal, type Decision, type Lane, type Retries, type Watch } from "@laneway/domain";
import { statement, type Database } from "../connection/database.ts";
import { lockRun } from "../runs/decide.ts";
import { LANES } from "../runs/row-queries.ts";
import { retriesEntity } from "../schema/entities.ts";
import { fieldsOf, selectSql } from "../schema/row-sql.ts";
import { endWatch, watchEntity, withItsWatch } from "./watch-rows.ts";

const watches = statement(`
  SELECT ${fieldsOf(watchEntity)}, own.repo, own.pool, own.submitted_by AS "createdBy", own.created_at AS "createdAt",
    (SELECT id FROM runs WHERE runs.id = ANY(watches.runs) AND runs.ended_at IS NULL LIMIT 1) AS "openRun"
  FROM watches JOIN runs AS own USING (id)
  WHERE CASE WHEN $2::text IS NULL THEN $1 OR watches.ended_at IS NULL ELSE watches.id = $2 END
  ORDER BY name COLLATE "C", own.created_at`);
const theirLanes = statement(`${LANES} WHERE run_id = ANY($1) AND state <> 'ended'`);
const theirRetries = statement(`${selectSql(retriesEntity)} WHERE run_id = ANY($1)`);
const liveByName = statement(`
  SELECT id, repo, pool FROM watches JOIN runs USING (id) WHERE name = $1 AND watches.ended_at IS NULL`);

type WatchRow = Watch & { repo: string; pool: string; createdBy: string; createdAt: Date; openRun: string | null };

/** By name. With an `id`, just that one. */
export function readWatches(
  database: Database,
  { ended = false, id }: { ended?: boolean; id?: string },
): Promise<WatchReport[]> {
  return database.snapshot(async (sql) => {
    const rows = await sql.rows<WatchRow>(watches, ended, id ?? null);
    const ids = rows.map((row) => row.id);
    const lanes = new Map((await sql.rows<Lane>(theirLanes, ids)).map((lane) => [lane.runId, lane]));
    const retries = new Map((await sql.rows<Retries>(theirRetries, ids)).map((each) => [each.runId, each]));
    const now = new Date();
    return rows.map((row) => describeWatch({ ...row, lane: lanes.get(row.id), retries: retries.get(row.id) }, now));
  });
}

export function watchNotFound(name: string): Refusal {
  return new Refusal("not_found", {
    code: "watch.not_found",
    message: `There is no watch ${JSON.stringify(name)}.`,
    action: "List them with: laneway watch list",
  });
}

/** Only one that has not ended. */
export async function findWatch(
  database: Database,
  name: string,
): Promise<Pick<WatchRow, "id" | "repo" | "pool"> | undefined> {
  return (await database.rows<WatchRow>(liveByName, name))[0];
}

export function removeWatch(database: Database, id: string, actor: string): Promise<Decision[]> {
  return database.transactionOnRun(id, async (transaction) => {
    const held = await withItsWatch(transaction, await lockRun(transaction, id));
    if (held.watch.endedAt === null) await endWatch(held, `It was removed by ${actor}.`);
    return held.decisions;
  });
}
