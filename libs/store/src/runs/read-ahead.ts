import type { Attempt, Candidate, Delivery, Lane, Owner, Retries, RunSource, Task, Verdict } from "@laneway/domain";
import { statement, type Sql, type Statement } from "../connection/database.ts";
import { attemptEntity, laneEntity, retriesEntity, taskEntity } from "../schema/entities.ts";
import { fromJson } from "../schema/row-sql.ts";
import { taskOfRow, type TaskRow } from "../schema/task-row.ts";
import {
  attemptsSql,
  DELIVERY,
  LANDING_QUEUE,
  liveLanesSql,
  retriesSql,
  tasksSql,
  UNDECIDED_CANDIDATES,
  verdictsSql,
} from "./row-queries.ts";

/**
 * What nearly every decision about a lane asks for. It is read in the same round trip as the run's lock, since the
 * trips are most of a decision's time. It changes no answer: whatever it lacks is simply asked for.
 */
export interface ReadAhead {
  lane: Lane;
  /** The lane's task or batch. For a landing that is yet to be claimed, they are the landing queue. */
  tasks: Task[];
  attempts: Attempt[];
  /** On the lane's owner. Null when they were not read, as only a claim needs them. */
  verdicts: Verdict[] | null;
  candidates: Candidate[];
  deliveries: Delivery[];
  /** The owners whose retries and live lanes are all here. */
  owners: Owner[];
  retries: Retries[];
  liveLanes: Lane[];
}

type ReadAheadRow = Omit<ReadAhead, "tasks"> & { tasks: TaskRow[] };

function asJson(select: string): string {
  return `(SELECT coalesce(json_agg(each), '[]') FROM (${select}) AS each)`;
}

/** `withLane` is one or more common table expressions. The one named `lane` has the lane's record, or no row. */
export function readAheadStatement(withLane: string): Statement {
  const batch = `CASE WHEN lane.kind = 'land' AND lane.state = 'startable'
    THEN ARRAY(SELECT id ${LANDING_QUEUE}) ELSE lane.batch || lane.task END`;
  return statement(`
    WITH ${withLane},
      task_rows AS MATERIALIZED (${tasksSql(`(SELECT ${batch} FROM lane)`)}),
      candidate_rows AS MATERIALIZED (${UNDECIDED_CANDIDATES}),
      others AS MATERIALIZED (
        SELECT array_remove('run:prepare'::text || ARRAY(SELECT id FROM candidate_rows), lane.owner) AS owners FROM lane
      )
    SELECT to_json(lane) AS lane,
      ${asJson("TABLE task_rows")} AS tasks,
      ${asJson(attemptsSql("ARRAY(SELECT attempt FROM task_rows)"))} AS attempts,
      CASE WHEN lane.state = 'startable' THEN ${asJson(verdictsSql("lane.owner"))} END AS verdicts,
      ${asJson("TABLE candidate_rows")} AS candidates,
      ${asJson(DELIVERY)} AS deliveries,
      to_json(others.owners) AS owners,
      ${asJson(retriesSql("others.owners || lane.owner"))} AS retries,
      ${asJson(liveLanesSql("others.owners"))} AS "liveLanes"
    FROM lane, others`);
}

const [laneFromJson, taskFromJson] = [fromJson(laneEntity), fromJson(taskEntity)];
const [attemptFromJson, retriesFromJson] = [fromJson(attemptEntity), fromJson(retriesEntity)];

/** Nothing when there is no such lane, or when it has ended, as no decision about such a lane goes far. */
export async function readAhead(sql: Sql, query: Statement, ...values: unknown[]): Promise<ReadAhead | undefined> {
  const [row] = await sql.rows<ReadAheadRow>(query, ...values);
  if (!row || row.lane.state === "ended") return undefined;
  const lane = laneFromJson(row.lane);
  return {
    ...row,
    lane,
    tasks: row.tasks.map((task) => taskOfRow(taskFromJson(task))),
    attempts: row.attempts.map(attemptFromJson),
    // An owner has one live lane at a time, so this one is all that its owner has.
    owners: [...row.owners, lane.owner],
    retries: row.retries.map(retriesFromJson),
    liveLanes: [...row.liveLanes.map(laneFromJson), lane],
  };
}

/** `source`, answering from what was read ahead wherever that holds the whole answer. */
export function withReadAhead(source: RunSource, ahead: ReadAhead): RunSource {
  const { lane, tasks, attempts, verdicts, owners, retries, liveLanes } = ahead;
  const areAtHand = (wanted: readonly Owner[]): boolean => wanted.every((owner) => owners.includes(owner));
  return {
    ...source,
    lane: (id) => (id === lane.id ? lane : source.lane(id)),
    tasks: (ids) => allAmong(tasks, ids) ?? source.tasks(ids),
    landingQueue: () => (lane.kind === "land" && lane.state === "startable" ? tasks : source.landingQueue()),
    attempts: (ids) => allAmong(attempts, ids) ?? source.attempts(ids),
    verdicts: (attempt) => (verdicts && attempt === lane.owner ? verdicts : source.verdicts(attempt)),
    undecidedCandidates: () => ahead.candidates,
    delivery: () => ahead.deliveries[0],
    retries: (wanted) => (areAtHand(wanted) ? ownedBy(retries, wanted) : source.retries(wanted)),
    liveLanesOf: (wanted) => (areAtHand(wanted) ? ownedBy(liveLanes, wanted) : source.liveLanesOf(wanted)),
  };
}

function allAmong<Row extends { id: string }>(rows: readonly Row[], ids: readonly string[]): Row[] | null {
  const found = ids.flatMap((id) => rows.find((row) => row.id === id) ?? []);
  return found.length === ids.length ? found : null;
}

function ownedBy<Row extends { owner: Owner }>(rows: readonly Row[], owners: readonly Owner[]): Row[] {
  return rows.filter(({ owner }) => owners.includes(owner));
}
