import type { LaneKind, RunState } from "@laneway/domain";
import { statement, type Database } from "../connection/database.ts";
import { CLAIMABLE, countDemand, type Demand } from "../lanes/startable.ts";
import { countWatches, type WatchCount } from "../watches/count-watches.ts";
import { countWaitingTasks, type WaitingTasks } from "./count-waiting-tasks.ts";

export { WAIT_REASONS } from "./count-waiting-tasks.ts";

/** What is open now, by pool. No query here reads a run that has ended. */
export interface Gauges {
  demand: Demand[];
  longestWaits: { pool: string; kind: LaneKind; seconds: number }[];
  waitingTasks: WaitingTasks[];
  /** `parkedBy` is the code with which a run is parked, or is about to be. */
  runs: { pool: string; state: RunState; parkedBy: string | null; count: number }[];
  holds: { pool: string; seconds: number }[];
  watches: WatchCount[];
}

// A lane that a provider's limit has held starts to wait for a worker only when that hold ends.
const longestWaits = statement(`
  SELECT pool, kind, extract(epoch FROM clock_timestamp() - min(greatest(opened_at, not_before, (
    SELECT until FROM agent_holds WHERE agent_holds.pool = lanes.pool AND agent_holds.agent = lanes.agent
  ))))::float8 AS seconds
  FROM lanes WHERE ${CLAIMABLE} GROUP BY pool, kind`);

const runs = statement(`
  SELECT pool, state, count(*)::integer AS count,
    CASE WHEN state = 'needs_human' THEN reason->>'code' ELSE halt->'reason'->>'code' END AS "parkedBy"
  FROM runs WHERE ended_at IS NULL AND state <> 'watching' GROUP BY pool, state, "parkedBy"`);

const holds = statement(`
  SELECT pool, extract(epoch FROM max(until) - clock_timestamp())::float8 AS seconds
  FROM agent_holds WHERE until > clock_timestamp() GROUP BY pool`);

export function readGauges(database: Database): Promise<Gauges> {
  return database.snapshot(async (sql) => ({
    demand: await countDemand(sql),
    longestWaits: await sql.rows(longestWaits),
    waitingTasks: await countWaitingTasks(sql),
    runs: await sql.rows(runs),
    holds: await sql.rows(holds),
    watches: await countWatches(sql),
  }));
}
