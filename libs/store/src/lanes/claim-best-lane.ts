import { claimLane, Draft, runOfLane, type Claim, type ClaimOutcome, type LaneKind, type Rule } from "@laneway/domain";
import pg from "pg";
import { statement, type Database } from "../connection/database.ts";
import { decideLocked, decideOnLane, LOCKED_RUN, lockRunBy, type Decided } from "../runs/decide.ts";
import { blameOn } from "../runs/decision-failed.ts";
import { readAhead, readAheadForClaim } from "../runs/read-ahead.ts";
import { laneEntity } from "../schema/entities.ts";
import { fieldsOf } from "../schema/row-sql.ts";
import { CLAIMABLE } from "./startable.ts";

export interface ClaimRequest extends Omit<Claim, "lane"> {
  pool: string;
  kinds: readonly LaneKind[];
  /** A run that has just opened a lane while the claimant was idle. It is tried first, which saves choosing one. */
  wokenBy?: string | undefined;
}

const NONE: Decided<ClaimOutcome> = { answer: { status: "none" }, decision: null };

/**
 * The best lane of each kind in $2 that needs no more than the capabilities in $3. It is the head of an index, so a
 * claim never sorts a run's lanes. The subquery hides the list's length from Postgres, which would otherwise plan each
 * claim anew.
 */
function bestOfEachKind(run: string, select: string): string {
  return `unnest((SELECT $2::text[])) AS wanted(kind), LATERAL (
    SELECT ${select} FROM lanes
    WHERE lanes.run_id = ${run} AND lanes.kind = wanted.kind AND lanes.needs <@ $3::text[] AND ${CLAIMABLE}
    ORDER BY lanes.priority, lanes.number LIMIT 1
  ) AS best`;
}

const RUNNING_LANES = "(tally->'runningLanes')::integer";

// Fair share: of equally urgent runs, the one with the fewest running lanes, then the one served longest ago.
const prospects = statement(`
  SELECT (SELECT id FROM lanes WHERE token_hash = $4) AS held, ARRAY(
    SELECT id FROM runs
    WHERE pool = $1 AND ended_at IS NULL AND (tally->'liveLanes')::integer > ${RUNNING_LANES}
      AND EXISTS (SELECT FROM ${bestOfEachKind("runs.id", "1")})
    ORDER BY priority, ${RUNNING_LANES}, last_claim_at NULLS FIRST, number LIMIT 8
  ) AS runs`);

const lockRunOfPool = statement(`SELECT ${LOCKED_RUN} FROM runs WHERE id = $1 AND pool = $2 FOR NO KEY UPDATE`);
const laneOfToken = statement("SELECT id FROM lanes WHERE token_hash = $1");

// Just after an agent's hold has passed, each claim renews it for a moment, so that its lanes resume one by one.
const aroundBestLane = readAheadForClaim(`
  lane AS MATERIALIZED (SELECT best.* FROM ${bestOfEachKind("$1", fieldsOf(laneEntity))} ORDER BY priority, number LIMIT 1),
  staggered AS (
    UPDATE agent_holds SET until = greatest(until, clock_timestamp() + interval '1 second') FROM lane
    WHERE (agent_holds.pool, agent_holds.agent) = (lane.pool, lane.agent) AND lane.pool = $4 AND ramp_until > clock_timestamp()
      -- The claim of a lane with a fallback goes on to read the holds, and would take this renewal for one.
      AND cardinality(lane.fallbacks) = 0
  )`);

/**
 * Gives the claimant the lane that its token already holds, or else the best one that can start. A rule that throws
 * comes out as `DecisionFailed`.
 */
export async function claimBestLane(database: Database, request: ClaimRequest): Promise<Decided<ClaimOutcome>> {
  const { pool, kinds, capabilities, tokenHash, wokenBy } = request;
  const inWakingRun = wokenBy === undefined ? null : await claimInRun(database, wokenBy, request);
  if (inWakingRun) return inWakingRun;

  const [found] = await database.rows<{ held: string | null; runs: string[] }>(
    prospects,
    pool,
    kinds,
    capabilities,
    tokenHash,
  );
  if (found?.held) return claimAgain(database, found.held, request);
  if (!found?.runs.length) return NONE;

  // Another claimant may empty a run between the look and its lock, so there are several to try.
  for (const run of found.runs) {
    const claimed = await claimInRun(database, run, request);
    if (claimed) return claimed;
  }
  // A repeat of this very claim may have been served at the same time, and both must give the same answer.
  const [won] = await database.rows<{ id: string }>(laneOfToken, tokenHash);
  return won ? claimAgain(database, won.id, request) : NONE;
}

async function claimAgain(database: Database, lane: string, request: ClaimRequest): Promise<Decided<ClaimOutcome>> {
  try {
    return await decideOnLane(database, lane, `worker:${request.worker}`, (draft) =>
      claimLane(draft, { ...request, lane }),
    );
  } catch (error) {
    throw blameOn(error, runOfLane(lane), lane);
  }
}

/** Null when the run has no lane for this claim after all. */
async function claimInRun(
  database: Database,
  run: string,
  request: ClaimRequest,
): Promise<Decided<ClaimOutcome> | null> {
  let chosen: string | null = null;
  try {
    return await database.transactionOnRun(run, async (transaction) => {
      // Postgres answers in order, so the lane is chosen under the lock.
      const [locked, ahead] = await Promise.all([
        lockRunBy(transaction, lockRunOfPool, run, request.pool),
        readAhead(transaction, aroundBestLane, run, request.kinds, request.capabilities, request.pool),
      ]);
      if (!locked || !ahead) return null;
      const lane = ahead.lane.id;
      chosen = lane;
      const rule = (draft: Draft): Rule<ClaimOutcome> => claimLane(draft, { ...request, lane });
      return decideLocked(transaction, locked, `worker:${request.worker}`, rule, ahead);
    });
  } catch (error) {
    const hasTwinWon = error instanceof pg.DatabaseError && error.constraint === "one_lane_per_token";
    if (hasTwinWon) return null;
    throw blameOn(error, run, chosen);
  }
}
