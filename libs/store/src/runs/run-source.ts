import {
  runOfLane,
  type Delivery,
  type Lane,
  type ReadyScan,
  type Run,
  type RunSource,
  type Task,
} from "@laneway/domain";
import { readBudgets } from "../budgets/budgets.ts";
import { statement, type Sql, type Statement } from "../connection/database.ts";
import { findShortages } from "../lanes/worker-shortages.ts";
import { countCurations, listLessons, listPastFindings } from "../lessons/lesson-book.ts";
import { taskEntity, verdictEntity } from "../schema/entities.ts";
import { fieldsOf, selectSql } from "../schema/row-sql.ts";
import { taskOfRow, type TaskRow } from "../schema/task-row.ts";
import {
  attemptsSql,
  DELIVERY,
  LANDING_QUEUE,
  LANES,
  LIVE_PULL_REQUESTS,
  liveLanesSql,
  pullRequestsSql,
  retriesSql,
  TASKS,
  tasksSql,
  UNDECIDED_CANDIDATES,
  verdictsSql,
} from "./row-queries.ts";

const IN_FLIGHT = "state IN ('building', 'reviewing', 'landing')";

const tasksById = statement(tasksSql("$2::text[]"));
const everyTask = statement(`${TASKS} WHERE run_id = $1 ORDER BY position`);
const tasksInFlight = statement(`${TASKS} WHERE run_id = $1 AND ${IN_FLIGHT} ORDER BY position`);
const holders = statement(
  `SELECT id, footprint, is_offered AS "isOffered" FROM tasks WHERE run_id = $1 AND ${IN_FLIGHT}`,
);

const outline = statement(`
  SELECT id, spec->'title' AS title, spec->'scope' AS scope, replace(state, 'delivered', 'landing') AS state, outcome FROM tasks
  WHERE run_id = $1 AND position >= $2 AND position < $2 + $3 ORDER BY position`);

const mostUrgent = statement(`
  ${TASKS} WHERE run_id = $1 AND is_ready AND (priority, position) > ($2, $3) ORDER BY priority, position LIMIT $4`);

// Hops from queue to queue in the index, so thousands of tasks behind one held scope cost a single look-up.
const mostUrgentOutsideQueues = statement(`
  WITH RECURSIVE queues(key) AS (
    SELECT ''
    UNION ALL
    SELECT (SELECT md5(queue) FROM tasks WHERE run_id = $1 AND is_ready AND md5(queue) > key ORDER BY md5(queue) LIMIT 1)
    FROM queues WHERE key IS NOT NULL
  )
  SELECT head.* FROM queues, LATERAL (
    ${TASKS} WHERE run_id = $1 AND is_ready AND md5(queue) = key AND (priority, position) > ($2, $3)
    ORDER BY priority, position LIMIT $4
  ) AS head
  WHERE key NOT IN (SELECT md5(skipped) FROM unnest($5::text[]) AS skipped)
  ORDER BY priority, position LIMIT $4`);

const checksLandedAfter = statement(`
  SELECT own AS "check", max(landing_number) AS landing
  FROM tasks, jsonb_array_elements(spec->'checks') WITH ORDINALITY AS listed(own, place)
  WHERE run_id = $1 AND landing_number > $2 AND id <> ALL($3)
  GROUP BY own ORDER BY min(ARRAY[landing_number, place])`);

const landingQueue = statement(`SELECT ${fieldsOf(taskEntity)} ${LANDING_QUEUE} LIMIT $2`);

const dependencyBriefs = statement(`
  SELECT id, spec->'title' AS title, coalesce(outcome, state) AS outcome,
    coalesce(summary, (SELECT summary FROM attempts WHERE run_id = $1 AND attempts.id = task.attempt)) AS summary
  FROM (${tasksSql("$2::text[]")}) AS task ORDER BY array_position($2::text[], id)`);

const attemptsById = statement(attemptsSql("$2::text[]"));
const verdictsOnAttempt = statement(verdictsSql("$2"));
const verdictsOnRun = statement(`${selectSql(verdictEntity)} WHERE run_id = $1 AND attempt IS NULL`);
const undecidedCandidates = statement(UNDECIDED_CANDIDATES);
const delivery = statement(DELIVERY);
const retriesOfOwners = statement(retriesSql("$2::text[]"));

const pullRequestsOfTasks = statement(pullRequestsSql("$2::text[]"));
const livePullRequests = statement(LIVE_PULL_REQUESTS);
const deliveredTasks = statement(`${TASKS} WHERE run_id = $1 AND state = 'delivered'`);

const laneById = statement(`${LANES} WHERE id = $1 FOR NO KEY UPDATE`);
const liveLanes = statement(`${LANES} WHERE run_id = $1 AND state <> 'ended' FOR NO KEY UPDATE`);
const liveLanesOfOwners = statement(liveLanesSql("$2::text[]"));

const holdsInPool = statement("SELECT pool, agent, until FROM agent_holds WHERE pool = $1");

const BEFORE_ALL = { priority: -(2 ** 31), position: -1 };

export async function readTasks(sql: Sql, query: Statement, ...values: unknown[]): Promise<Task[]> {
  return (await sql.rows<TaskRow>(query, ...values)).map(taskOfRow);
}

function readyTasks(sql: Sql, run: string, { after, skipQueues, limit }: ReadyScan): Promise<Task[]> {
  const { priority, position } = after ?? BEFORE_ALL;
  if (skipQueues.length === 0) return readTasks(sql, mostUrgent, run, priority, position, limit);
  return readTasks(sql, mostUrgentOutsideQueues, run, priority, position, limit, skipQueues);
}

/** Answers the rules' questions from Postgres. */
export function runSource(sql: Sql, { id: run, repoIdentity, pool, budgets }: Run): RunSource {
  return {
    both: (first, second) => Promise.all([first, second]),

    tasks: (ids) => readTasks(sql, tasksById, run, ids),
    everyTask: () => readTasks(sql, everyTask, run),
    tasksInFlight: () => readTasks(sql, tasksInFlight, run),
    holders: () => sql.rows(holders, run),
    readyTasks: (scan) => readyTasks(sql, run, scan),
    landingQueue: (limit) => readTasks(sql, landingQueue, run, limit),
    checksLandedAfter: (landing, except) => sql.rows(checksLandedAfter, run, landing, except),
    outline: (from, limit) => sql.rows(outline, run, from, limit),
    dependencyBriefs: (ids) => sql.rows(dependencyBriefs, run, ids),

    attempts: (ids) => sql.rows(attemptsById, run, ids),
    verdicts: (attempt) => (attempt ? sql.rows(verdictsOnAttempt, run, attempt) : sql.rows(verdictsOnRun, run)),
    undecidedCandidates: () => sql.rows(undecidedCandidates, run),
    delivery: async () => (await sql.rows<Delivery>(delivery, run))[0],
    retries: (owners) => sql.rows(retriesOfOwners, run, owners),

    pullRequests: (tasks) => sql.rows(pullRequestsOfTasks, run, tasks),
    livePullRequests: () => sql.rows(livePullRequests, run),
    deliveredTasks: () => readTasks(sql, deliveredTasks, run),

    lane: async (id) => (runOfLane(id) === run ? (await sql.rows<Lane>(laneById, id))[0] : undefined),
    liveLanes: () => sql.rows(liveLanes, run),
    liveLanesOf: (owners) => sql.rows(liveLanesOfOwners, run, owners),
    workerShortages: () => findShortages(sql, [pool]),
    agentHolds: () => sql.rows(holdsInPool, pool),
    budgets: () => readBudgets(sql, budgets),

    lessons: () => listLessons(sql, repoIdentity),
    pastFindings: (limit) => listPastFindings(sql, repoIdentity, limit),
    curationsInLastDay: () => countCurations(sql, repoIdentity),
  };
}
