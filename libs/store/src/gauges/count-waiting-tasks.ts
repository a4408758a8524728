import { statement, type Sql } from "../connection/database.ts";
import { HELD } from "../lanes/startable.ts";

/** The codes of `explainTask`, but for `needs_human` and `backing_off`, which stand for any failure's code. */
export const WAIT_REASONS = [
  "needs_human",
  "dependency.open",
  "landing.queued",
  "backing_off",
  "agent.rate_limited",
  "worker.unavailable",
  "run.waiting",
  "pull_request.open",
  "parallel.full",
  "scope.held",
] as const;

export interface WaitingTasks {
  pool: string;
  reason: (typeof WAIT_REASONS)[number];
  count: number;
}

// It asks what `explainTask` asks, in the same order, but compares no scopes and follows no edges. So a task counts
// under `parallel.full` even if its scope is held too, and under `dependency.open` even if that one is parked.
const waiting = statement(`
  WITH live AS MATERIALIZED (
    -- Of a run's gate lanes, or of a task's, one stands for all: the first that is at work, or else the oldest.
    SELECT DISTINCT ON (run_id, serves)
      run_id, CASE WHEN kind IN ('prepare', 'land', 'stack', 'verify') THEN 'gate' ELSE 'task ' || task END AS serves,
      state, not_before > clock_timestamp() AS backing_off, ${HELD} AS held
    FROM lanes WHERE state <> 'ended' ORDER BY run_id, serves, state = 'startable', number
  ), in_hand AS MATERIALIZED (
    SELECT run_id, unnest(batch) AS task FROM lanes WHERE state <> 'ended' AND state <> 'startable'
  ), open AS MATERIALIZED (
    SELECT id, pool,
      state IN ('active', 'reviewing') AND halt IS NULL AND prepared AS going,
      (tally->>'inFlight')::integer >= (settings->>'parallel')::integer AS is_full
    FROM runs WHERE ended_at IS NULL
  )
  SELECT pool, reason, count(*)::integer AS count FROM (
    SELECT open.pool, CASE
      WHEN tasks.state = 'needs_human' THEN 'needs_human'
      WHEN tasks.state IN ('pending', 'expanded') AND NOT tasks.is_ready THEN 'dependency.open'
      WHEN live.state = 'claimed' THEN
        CASE WHEN tasks.state = 'landing' AND (open.id, tasks.id) NOT IN (TABLE in_hand) THEN 'landing.queued' END
      WHEN live.backing_off THEN 'backing_off'
      WHEN live.held THEN 'agent.rate_limited'
      WHEN live.state = 'startable' THEN 'worker.unavailable'
      WHEN NOT open.going THEN 'run.waiting'
      WHEN tasks.state = 'delivered' THEN 'pull_request.open'
      WHEN open.is_full THEN 'parallel.full'
      ELSE 'scope.held'
    END AS reason
    FROM open JOIN tasks ON tasks.run_id = open.id AND tasks.state NOT IN ('done', 'cancelled')
    LEFT JOIN live ON live.run_id = open.id AND live.serves = CASE WHEN tasks.state = 'landing' THEN 'gate' ELSE 'task ' || tasks.id END
  ) AS explained
  WHERE reason IS NOT NULL GROUP BY pool, reason`);

export function countWaitingTasks(sql: Sql): Promise<WaitingTasks[]> {
  return sql.rows(waiting);
}
