import { admitRun, type Decision } from "@laneway/domain";
import { statement, type Database } from "../connection/database.ts";
import { decideLocked, LOCKED_RUN, lockRunBy } from "./decide.ts";
import { blameOn } from "./decision-failed.ts";

const WORKING = "state IN ('active', 'reviewing')";
const HAS_GATE = "settings->>'pull_request' IS DISTINCT FROM 'per_task'";
/** Only a run that pushes to its target keeps others off it. */
export const HOLDS_TARGET = `${WORKING} AND ${HAS_GATE}`;
/** People may take days over a run's pull requests, and meanwhile it gives its place to another. */
const TAKES_PLACE = `${WORKING} AND (${HAS_GATE} OR NOT prepared OR current_duty IS NOT NULL OR (tally->>'inFlight')::integer > 0)`;

const anyQueued = statement("SELECT 1 FROM runs WHERE state = 'queued' LIMIT 1");
// Admission counts other runs, which no single run's lock covers.
const lockQueue = statement("SELECT pg_advisory_xact_lock(hashtext('laneway.run-queue'))");
const nextInQueue = statement(`
  SELECT ${LOCKED_RUN} FROM runs
  WHERE state = 'queued'
    AND (SELECT count(*) FROM runs WHERE ${TAKES_PLACE}) < $1
    AND NOT (${HAS_GATE} AND EXISTS (
      SELECT FROM runs AS other WHERE ${HOLDS_TARGET} AND other.repo_identity = runs.repo_identity AND other.target = runs.target
    ))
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
