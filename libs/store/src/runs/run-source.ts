import { runOfLane, type Lane, type ReadyScan, type Run, type RunSource, type Task } from "@laneway/domain";
import { statement, type Sql, type Statement } from "../connection/database.ts";
import { laneEntity, taskEntity } from "../schema/entities.ts";
import { fieldsOf } from "../schema/row-sql.ts";
import { countCurations, listLessons, listPastFindings } from "../lessons/lesson-book.ts";

const TASKS = `SELECT ${fieldsOf(taskEntity)} FROM tasks`;
const LANES = `SELECT ${fieldsOf(laneEntity)} FROM lanes`;
const IN_FLIGHT = "state IN ('building', 'reviewing', 'landing')";
const READY = "state = 'pending' AND open_dependencies = 0";

/**
 * The tasks of run $1 whose ids are in an array, by one index look-up each. With `id = ANY(…)`, a plan made while the
 * run was small would read all of its tasks.
 */
export function tasksIn(ids: string): Statement {
  return statement(`
    SELECT found.* FROM unnest(${ids}) AS wanted(id),
    LATERAL (${TASKS} WHERE run_id = $1 AND tasks.id = wanted.id LIMIT 1) AS found`);
}

const tasksById = tasksIn("$2::text[]");
const everyTask = statement(`${TASKS} WHERE run_id = $1 ORDER BY position`);
const tasksInFlight = statement(`${TASKS} WHERE run_id = $1 AND ${IN_FLIGHT} ORDER BY position`);
const holders = statement(`SELECT id, footprint FROM tasks WHERE run_id = $1 AND ${IN_FLIGHT}`);

const outline = statement(`
  SELECT id, spec->'title' AS title, spec->'scope' AS scope, state, outcome FROM tasks
  WHERE run_id = $1 AND position >= $2 AND position < $2 + $3 ORDER BY position`);

const mostUrgent = statement(`
  ${TASKS} WHERE run_id = $1 AND ${READY} AND (priority, position) > ($2, $3) ORDER BY priority, position LIMIT $4`);

// Hops from queue to queue in the index, so thousands of tasks behind one held scope cost a single look-up.
const mostUrgentOutsideQueues = statement(`
  WITH RECURSIVE queues(key) AS (
    SELECT ''
    UNION ALL
    SELECT (SELECT md5(queue) FROM tasks WHERE run_id = $1 AND ${READY} AND md5(queue) > key ORDER BY md5(queue) LIMIT 1)
    FROM queues WHERE key IS NOT NULL
  )
  SELECT head.* FROM queues, LATERAL (
    ${TASKS} WHERE run_id = $1 AND ${READY} AND md5(queue) = key AND (priority, position) > ($2, $3)
    ORDER BY priority, position LIMIT $4
  ) AS head
  WHERE key NOT IN (SELECT md5(skipped) FROM unnest($5::text[]) AS skipped)
  ORDER BY priority, position LIMIT $4`);

const checksLandedAfter = statement(`
  SELECT own AS "check", max(landing_number) AS landing
  FROM tasks, jsonb_array_elements(spec->'checks') WITH ORDINALITY AS listed(own, place)
  WHERE run_id = $1 AND landing_number > $2 GROUP BY own ORDER BY min(ARRAY[landing_number, place])`);

// Heartbeats take no run lock, so a decision locks the lanes that it may rewrite.
const laneById = statement(`${LANES} WHERE id = $1 FOR NO KEY UPDATE`);
const liveLanes = statement(`${LANES} WHERE run_id = $1 AND state <> 'ended' FOR NO KEY UPDATE`);

const BEFORE_ALL = { priority: -(2 ** 31), position: -1 };

function readyTasks(sql: Sql, run: string, { after, skipQueues, limit }: ReadyScan): Promise<Task[]> {
  const { priority, position } = after ?? BEFORE_ALL;
  if (skipQueues.length === 0) return sql.rows(mostUrgent, run, priority, position, limit);
  return sql.rows(mostUrgentOutsideQueues, run, priority, position, limit, skipQueues);
}

export async function lockLane(sql: Sql, id: string): Promise<Lane | undefined> {
  return (await sql.rows<Lane>(laneById, id))[0];
}

/** `atHand` are tasks that came with the run's lock, to spare a round trip. They change no answer. */
export function runSource(
  sql: Sql,
  { id: run, repoIdentity }: Pick<Run, "id" | "repoIdentity">,
  atHand: readonly Task[] = [],
): RunSource {
  return {
    lessons: () => listLessons(sql, repoIdentity),
    pastFindings: (limit) => listPastFindings(sql, repoIdentity, limit),
    curationsInLastDay: () => countCurations(sql, repoIdentity),
    outline: (from, limit) => sql.rows(outline, run, from, limit),
    tasks: (ids) => {
      const found = ids.flatMap((id) => atHand.find((task) => task.id === id) ?? []);
      return found.length === ids.length ? found : sql.rows(tasksById, run, ids);
    },
    everyTask: () => sql.rows(everyTask, run),
    tasksInFlight: () => sql.rows(tasksInFlight, run),
    holders: () => sql.rows(holders, run),
    readyTasks: (scan) => readyTasks(sql, run, scan),
    checksLandedAfter: (landing) => sql.rows(checksLandedAfter, run, landing),
    lane: (id) => (runOfLane(id) === run ? lockLane(sql, id) : undefined),
    liveLanes: () => sql.rows(liveLanes, run),
  };
}
