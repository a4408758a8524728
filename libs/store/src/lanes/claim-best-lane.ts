import {
  claimLane,
  LONGEST_BATCH,
  type Claim,
  type ClaimReply,
  type Lane,
  type LaneKind,
  type Task,
} from "@laneway/domain";
import pg from "pg";
import { statement, type Database, type Transaction } from "../connection/database.ts";
import { decideLocked, decideOnLane, lockRun, type Decided } from "../runs/decide.ts";
import { tasksIn } from "../runs/run-source.ts";
import { laneEntity } from "../schema/entities.ts";
import { fieldsOf } from "../schema/row-sql.ts";
import { CLAIMABLE } from "./startable.ts";

export interface ClaimRequest extends Omit<Claim, "lane"> {
  pool: string;
  kinds: readonly LaneKind[];
}

const NONE: Decided<ClaimReply> = { answer: { status: "none" }, decision: null };

/**
 * The head of the index for each kind: a claim never sorts a run's lanes. The subquery hides the list's length from
 * Postgres, which would otherwise plan each claim anew.
 */
function bestOfEachKind(run: string, select: string): string {
  return `unnest((SELECT $2::text[])) AS wanted(kind), LATERAL (
    SELECT ${select} FROM lanes WHERE lanes.run_id = ${run} AND lanes.kind = wanted.kind AND ${CLAIMABLE}
    ORDER BY lanes.priority, lanes.number LIMIT 1
  ) AS best`;
}

// Fair share: of equally urgent runs, the one with the fewest running lanes, then the one served longest ago.
const prospects = statement(`
  SELECT (SELECT id FROM lanes WHERE token_hash = $3) AS held, ARRAY(
    SELECT id FROM runs
    WHERE pool = $1 AND ended_at IS NULL AND (tally->'liveLanes')::integer > lanes_running
      AND EXISTS (SELECT FROM ${bestOfEachKind("runs.id", "1")})
    ORDER BY priority, lanes_running, last_claim_at NULLS FIRST, number LIMIT 8
  ) AS runs`);

const laneOfToken = statement("SELECT id FROM lanes WHERE token_hash = $1");

// Just after an agent's hold has passed, each claim renews it for a moment, so that its lanes resume one by one.
const bestLane = statement(`
  WITH chosen AS (SELECT best.* FROM ${bestOfEachKind("$1", fieldsOf(laneEntity))} ORDER BY priority, number LIMIT 1),
    staggered AS (
      UPDATE agent_holds SET until = greatest(until, clock_timestamp() + interval '1 second') FROM chosen
      WHERE (agent_holds.pool, agent_holds.agent) = (chosen.pool, chosen.agent) AND ramp_until > clock_timestamp()
    )
  SELECT * FROM chosen`);

// A landing has no batch until it is claimed.
const tasksOfBestLane = tasksIn(`(
  SELECT CASE best.kind
    WHEN 'land' THEN (SELECT landing_queue[:${LONGEST_BATCH}] FROM runs WHERE id = $1) ELSE ARRAY[best.task] END
  FROM ${bestOfEachKind("$1", "kind, task, priority, number")} ORDER BY priority, number LIMIT 1)`);

/** Gives the claimant the lane that its token already holds, or else the best one that can start. */
export async function claimBestLane(database: Database, request: ClaimRequest): Promise<Decided<ClaimReply>> {
  const actor = `worker:${request.worker}`;
  const claimAgain = (lane: string): Promise<Decided<ClaimReply>> =>
    decideOnLane(database, lane, actor, (draft) => claimLane(draft, { ...request, lane }));
  const [{ held, runs } = { held: null, runs: [] }] = await database.rows<{ held: string | null; runs: string[] }>(
    prospects,
    request.pool,
    request.kinds,
    request.tokenHash,
  );
  if (held !== null) return claimAgain(held);
  if (runs.length === 0) return NONE;

  const claimed = await claimInAny(database, runs, actor, request);
  if (claimed) return claimed;
  // A repeat of this very claim may have been served at the same time, and both must give the same answer.
  const [won] = await database.rows<{ id: string }>(laneOfToken, request.tokenHash);
  return won ? claimAgain(won.id) : NONE;
}

/** Another claimant may empty a run between the look and its lock, so there are several to try. */
async function claimInAny(
  database: Database,
  runs: readonly string[],
  actor: string,
  request: ClaimRequest,
): Promise<Decided<ClaimReply> | null> {
  try {
    for (const run of runs) {
      const claimed = await database.transaction((transaction) => claimInRun(transaction, run, actor, request));
      if (claimed) return claimed;
    }
  } catch (error) {
    if (!(error instanceof pg.DatabaseError && error.constraint === "one_lane_per_token")) throw error;
  }
  return null;
}

async function claimInRun(
  transaction: Transaction,
  id: string,
  actor: string,
  request: ClaimRequest,
): Promise<Decided<ClaimReply> | null> {
  // Postgres answers in order, so both are read under the lock. The tasks go first, since choosing may renew a hold.
  const [run, tasks, [lane]] = await Promise.all([
    lockRun(transaction, id),
    transaction.rows<Task>(tasksOfBestLane, id, request.kinds),
    transaction.rows<Lane>(bestLane, id, request.kinds),
  ]);
  if (!lane) return null;
  return decideLocked(transaction, run, actor, (draft) => claimLane(draft, { ...request, lane: lane.id }), {
    lane,
    tasks,
  });
}
