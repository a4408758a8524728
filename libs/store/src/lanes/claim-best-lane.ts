import { claimLane, runOfLane, type Claim, type ClaimReply, type Lane, type LaneKind } from "@laneway/domain";
import { statement, type Database, type Transaction } from "../connection/database.ts";
import { decide, decideLocked, lockRun, type Decided } from "../runs/decide.ts";
import { laneEntity } from "../schema/entities.ts";
import { fieldsOf } from "../schema/row-sql.ts";
import { CLAIMABLE } from "./startable.ts";

export interface ClaimRequest extends Omit<Claim, "lane"> {
  pool: string;
  kinds: readonly LaneKind[];
}

/** The head of the index for each kind: a claim never sorts a run's lanes. */
function bestOfEachKind(run: string, select: string): string {
  return `unnest($2::text[]) AS wanted(kind), LATERAL (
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

const bestLane = statement(`
  SELECT best.* FROM ${bestOfEachKind("$1", fieldsOf(laneEntity))} ORDER BY priority, number LIMIT 1`);

const staggerResumption = statement(`
  UPDATE agent_holds SET until = greatest(until, clock_timestamp() + interval '1 second')
  WHERE pool = $1 AND agent = $2 AND ramp_until > clock_timestamp()`);

/** Gives the claimant the lane that its token already holds, or else the best one that can start. */
export async function claimBestLane(database: Database, request: ClaimRequest): Promise<Decided<ClaimReply>> {
  const actor = `worker:${request.worker}`;
  const [{ held, runs } = { held: null, runs: [] }] = await database.rows<{ held: string | null; runs: string[] }>(
    prospects,
    request.pool,
    request.kinds,
    request.tokenHash,
  );
  if (held !== null)
    return decide(database, runOfLane(held), actor, (draft) => claimLane(draft, { ...request, lane: held }));

  // Another claimant may empty a run between that look and its lock, so there are several to try.
  for (const run of runs) {
    const claimed = await database.transaction((transaction) => claimInRun(transaction, run, actor, request));
    if (claimed) return claimed;
  }
  return { answer: { status: "none" }, decision: null };
}

async function claimInRun(
  transaction: Transaction,
  id: string,
  actor: string,
  request: ClaimRequest,
): Promise<Decided<ClaimReply> | null> {
  const run = await lockRun(transaction, id);
  const [lane] = await transaction.rows<Lane>(bestLane, id, request.kinds);
  if (!lane) return null;
  if (lane.agent !== null) await transaction.rows(staggerResumption, lane.pool, lane.agent);
  return decideLocked(transaction, run, actor, (draft) => {
    draft.know(lane);
    return claimLane(draft, { ...request, lane: lane.id });
  });
}
