import { admitRun, type Decision } from "@laneway/domain";
import { statement, type Database } from "../connection/database.ts";
import { decideLocked, LOCKED_RUN, lockRunBy } from "./decide.ts";
import { blameOn } from "./decision-failed.ts";

const WORKING = "state IN ('active', 'reviewing')";

const anyQueued = statement("SELECT 1 FROM runs WHERE state = 'queued' LIMIT 1");
// Admission counts other runs, which no single run's lock covers.
const lockQueue = statement("SELECT pg_advisory_xact_lock(hashtext('laneway.run-queue'))");
const nextInQueue = statement(`
  SELECT ${LOCKED_RUN} FROM runs
  WHERE state = 'queued'
    AND (SELECT count(*) FROM runs WHERE ${WORKING}) < $1
    AND NOT EXISTS (
      SELECT FROM runs AS other WHERE other.${WORKING} AND other.repo_identity = runs.repo_identity AND other.target = runs.target
    )
  ORDER BY priority, number LIMIT 1
  FOR NO KEY UPDATE`);

/** First in, first out within a priority, passing over runs whose target is busy. Null when none can start. */
export async function admitNextRun(database: Database, maxActiveRuns: number): Promise<Decision | null> {
  if ((await database.rows(anyQueued)).length === 0) return null;
  let chosen: string | undefined;
  try {
    return await database.transaction(async (transaction) => {
      await transaction.rows(lockQueue);
      const locked = await lockRunBy(transaction, nextInQueue, maxActiveRuns);
      chosen = locked?.run.id;
      return locked ? (await decideLocked(transaction, locked, "scheduler", admitRun)).decision : null;
    });
  } catch (error) {
    throw blameOn(error, chosen);
  }
}
