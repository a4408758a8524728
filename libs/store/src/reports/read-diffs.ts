import type { DiffQuery } from "@laneway/api";
import { Refusal, sinceRoundStream, type Attempt } from "@laneway/domain";
import { Database, statement, type Sql, type Transaction } from "../connection/database.ts";
import { refusePrunedOutput } from "../pruning/prune-output.ts";
import { attemptEntity } from "../schema/entities.ts";
import type { OutputAddress } from "./read-feeds.ts";
import { findRun } from "./read-runs.ts";
import { requireTask } from "./read-tasks.ts";

// A lane's own last word comes before its last checkpoint.
const newestTaskDiff = statement(`
  SELECT id AS lane, stream FROM lanes JOIN lane_output ON lane_id = id AND serial = 1 AND stream IN ('diff', 'checkpoint')
  WHERE id = ANY($1) AND round <= $2 ORDER BY number DESC, stream = 'diff' DESC LIMIT 1`);

// A lane stores these as it ends, so one that is still running is passed over.
const newestBuild = statement(`
  SELECT id AS lane, round, EXISTS (SELECT FROM lane_output WHERE lane_id = id AND stream = $3) AS "isStored"
  FROM lanes WHERE id = ANY($1) AND round <= $2 AND state = 'ended'
    AND EXISTS (SELECT FROM lane_output WHERE lane_id = id AND stream = 'diff')
  ORDER BY number DESC LIMIT 1`);

// A landing that was taken for the run's last has stored all that the run had changed by then.
const newestRunDiff = statement(`
  SELECT id, (
    SELECT max(landing_number) FROM tasks WHERE run_id = $1 AND id IN (
      SELECT landing->>'task' FROM jsonb_array_elements(result->'landings') AS landing
    )
  ) AS landing
  FROM lanes WHERE run_id = $1 AND kind = 'land' AND result->>'code' = 'landed'
    AND EXISTS (SELECT FROM lane_output WHERE lane_id = lanes.id AND stream = 'diff')
  ORDER BY number DESC LIMIT 1`);

const taskDiffsAfter = statement(`
  SELECT newest.id FROM tasks
  JOIN attempts ON attempts.run_id = tasks.run_id AND attempts.id = tasks.attempt
  CROSS JOIN LATERAL (
    SELECT id FROM lanes WHERE id = ANY(attempts.build_lanes)
      AND EXISTS (SELECT FROM lane_output WHERE lane_id = lanes.id AND stream = 'diff')
    ORDER BY number DESC LIMIT 1
  ) AS newest
  WHERE tasks.run_id = $1 AND tasks.commit IS NOT NULL AND landing_number > $2 ORDER BY landing_number`);

/** Where the task's change is stored. Null when it has none. */
export function findDiff(database: Database, run: string, id: string, query: DiffQuery): Promise<OutputAddress | null> {
  return database.snapshot(async (transaction) => {
    await findRun(transaction.entities, run);
    await refusePrunedOutput(transaction, run);
    const attempt = await findAttempt(transaction, run, id, query.attempt);
    const lastRound = attempt?.round ?? 1;
    const { round = lastRound, since_round: since } = query;
    if (round > lastRound) throw roundNotFound(`Task ${id} has had no round ${round}.`, lastRound);
    if (since !== undefined && since > round)
      throw roundNotFound(`Round ${since} of task ${id} is not before round ${round}.`, round);

    const lanes = attempt?.buildLanes ?? [];
    if (since !== undefined) return findDiffSince(transaction, { run, lanes, round, since });
    const [found] = await transaction.rows<Omit<OutputAddress, "run">>(newestTaskDiff, lanes, round);
    return found ? { run, ...found } : null;
  });
}

/** The task's present attempt, unless `number` names one. */
async function findAttempt(
  transaction: Transaction,
  run: string,
  id: string,
  number?: number,
): Promise<Attempt | null> {
  const { attempt } = await requireTask(transaction, run, id);
  if (number === undefined) return attempt;
  const named = await transaction.entities.findOneBy(attemptEntity, { runId: run, id: `attempt:${id}:${number}` });
  if (named !== null) return named;
  throw new Refusal("not_found", {
    code: "attempt.not_found",
    message: `Task ${id} has had no attempt ${number}.`,
    action: `List its attempts at /v1/runs/${run}/tasks/${id}/attempts.`,
  });
}

async function findDiffSince(
  sql: Sql,
  { run, lanes, round, since }: { run: string; lanes: readonly string[]; round: number; since: number },
): Promise<OutputAddress | null> {
  const stream = sinceRoundStream(since);
  const [build] = await sql.rows<{ lane: string; round: number; isStored: boolean }>(newestBuild, lanes, round, stream);
  if (build === undefined || build.round <= since) return null;
  if (build.isStored) return { run, lane: build.lane, stream };
  throw new Refusal("not_found", {
    code: "diff.not_stored",
    message: `What has changed since round ${since} was not stored.`,
    action: "Ask for a later round, or for the whole change.",
  });
}

function roundNotFound(message: string, lastRound: number): Refusal {
  const action = `Ask for a round from 1 to ${lastRound}.`;
  return new Refusal("not_found", { code: "round.not_found", message, action });
}

/** The patches that together are all that the run has landed, in order. For most finished runs that is one. */
export function findRunDiffs(database: Database, run: string): Promise<OutputAddress[]> {
  return database.snapshot(async (transaction) => {
    await findRun(transaction.entities, run);
    await refusePrunedOutput(transaction, run);
    const whole = await transaction.rows<{ id: string; landing: number | null }>(newestRunDiff, run);
    const later = await transaction.rows<{ id: string }>(taskDiffsAfter, run, whole[0]?.landing ?? 0);
    return [...whole, ...later].map(({ id }) => ({ run, lane: id, stream: "diff" }));
  });
}
