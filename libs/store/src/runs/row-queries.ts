import { LIVE_PULL_REQUEST_STATES, UNDECIDED_STATES } from "@laneway/domain";
import {
  attemptEntity,
  candidateEntity,
  deliveryEntity,
  laneEntity,
  pullRequestEntity,
  retriesEntity,
  taskEntity,
  verdictEntity,
} from "../schema/entities.ts";
import { selectSql } from "../schema/row-sql.ts";

// SQL for the rows of run $1. Decisions ask for them one kind at a time, or several at once along with the run's lock.

export const TASKS = selectSql(taskEntity);
export const LANES = selectSql(laneEntity);

/**
 * Runs `select` once for each key in the array `keys`, which it sees as `wanted.key`. So each is one look-up in an
 * index. With `= ANY(…)`, a plan that was made while the run was small would read all of its rows.
 */
function forEachKey(keys: string, select: string): string {
  return `SELECT found.* FROM unnest(${keys}) AS wanted(key), LATERAL (${select} OFFSET 0) AS found`;
}

/**
 * Takes the first task at or after each key, which only the primary key can find. For a plain `=`, a plan that was made
 * while the table was small goes through the index by position, and so through the whole run. So would a null key here,
 * such as the task of a lane that has none.
 */
export function tasksSql(ids: string): string {
  const first = `${TASKS} WHERE (run_id, id) >= ($1, wanted.key) ORDER BY run_id, id LIMIT 1`;
  return `${forEachKey(`array_remove(${ids}, NULL)`, first)} WHERE (found."runId", found.id) = ($1, wanted.key)`;
}

export function attemptsSql(ids: string): string {
  return forEachKey(ids, `${selectSql(attemptEntity)} WHERE run_id = $1 AND id = wanted.key`);
}

export function retriesSql(owners: string): string {
  return forEachKey(owners, `${selectSql(retriesEntity)} WHERE run_id = $1 AND owner = wanted.key`);
}

export function pullRequestsSql(tasks: string): string {
  return forEachKey(tasks, `${selectSql(pullRequestEntity)} WHERE run_id = $1 AND task = wanted.key`);
}

/** Heartbeats take no run lock, so a decision locks the lanes that it may rewrite. */
export function liveLanesSql(owners: string): string {
  return forEachKey(owners, `${LANES} WHERE run_id = $1 AND owner = wanted.key AND state <> 'ended' FOR NO KEY UPDATE`);
}

export function verdictsSql(attempt: string): string {
  return `${selectSql(verdictEntity)} WHERE run_id = $1 AND attempt = ${attempt}`;
}

export const LANDING_QUEUE = `FROM tasks WHERE run_id = $1 AND state = 'landing' ORDER BY landing_place`;
export const UNDECIDED_CANDIDATES = `${selectSql(candidateEntity)} WHERE run_id = $1 AND status->>'state' IN ('${UNDECIDED_STATES.join("', '")}')`;
export const LIVE_PULL_REQUESTS = `${selectSql(pullRequestEntity)} WHERE run_id = $1 AND status->>'state' IN ('${LIVE_PULL_REQUEST_STATES.join("', '")}')`;
export const DELIVERY = `${selectSql(deliveryEntity)} WHERE run_id = $1`;
