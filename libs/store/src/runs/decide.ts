import { Draft, Refusal, runOfLane, type Decision, type Lane, type Rule, type Run, type Task } from "@laneway/domain";
import { statement, type Database, type Transaction } from "../connection/database.ts";
import { eventEntity, laneEntity, runEntity, taskEntity } from "../schema/entities.ts";
import { fieldsOf, insertSql, toJsonb, upsertSql } from "../schema/row-sql.ts";
import { lockLane, runSource, tasksIn } from "./run-source.ts";
import { saveLearning } from "../lessons/lesson-book.ts";

/** A rule's answer, and what it changed. The caller announces `decision.notices` after the commit. */
export interface Decided<T> {
  answer: T;
  decision: Decision | null;
}

/** A run whose row this transaction has locked, and the database's time. */
export type LockedRun = Run & { now: Date };

/** What was read in the same round trip as the lock. */
interface ReadAhead {
  lane?: Lane | undefined;
  tasks?: Task[];
}

export const LOCKED_RUN = `${fieldsOf(runEntity)}, clock_timestamp() AS now`;
const lockById = statement(`SELECT ${LOCKED_RUN} FROM runs WHERE id = $1 FOR NO KEY UPDATE`);

const tasksOfLane = tasksIn("(SELECT batch || task FROM lanes WHERE id = $2)");

const write = statement(`
  WITH run AS (${upsertSql(runEntity, "$1")}),
    changed_tasks AS (${upsertSql(taskEntity, "$2")}),
    changed_lanes AS (${upsertSql(laneEntity, "$3")})
  ${insertSql(eventEntity, "$4")}`);

const holdAgent = statement(`
  INSERT INTO agent_holds VALUES ($1, $2, $3, $3::timestamptz + interval '30 seconds')
  ON CONFLICT (pool, agent) DO UPDATE
  SET until = greatest(agent_holds.until, EXCLUDED.until), ramp_until = greatest(agent_holds.ramp_until, EXCLUDED.ramp_until)`);

export function runNotFound(id: string): Refusal {
  return new Refusal("not_found", {
    code: "run.not_found",
    message: `There is no run ${JSON.stringify(id)}.`,
    action: "List the runs with: laneway status",
  });
}

/** One decision: one transaction under the run's row lock. That is all the coordination that replicas need. */
export function decide<T>(
  database: Database,
  run: string,
  actor: string,
  rule: (draft: Draft) => Rule<T>,
): Promise<Decided<T>> {
  return database.transaction(async (transaction) =>
    decideLocked(transaction, await lockRun(transaction, run), actor, rule),
  );
}

/** The same, for a rule about one lane, which is read with its tasks along with its run. */
export function decideOnLane<T>(
  database: Database,
  id: string,
  actor: string,
  rule: (draft: Draft) => Rule<T>,
): Promise<Decided<T>> {
  return database.transaction(async (transaction) => {
    const [run, lane, tasks] = await Promise.all([
      lockRun(transaction, runOfLane(id)),
      lockLane(transaction, id),
      transaction.rows<Task>(tasksOfLane, runOfLane(id), id),
    ]);
    return decideLocked(transaction, run, actor, rule, { lane, tasks });
  });
}

export async function lockRun(transaction: Transaction, id: string): Promise<LockedRun> {
  const [run] = await transaction.rows<LockedRun>(lockById, id);
  if (!run) throw runNotFound(id);
  return run;
}

export async function decideLocked<T>(
  transaction: Transaction,
  { now, ...run }: LockedRun,
  actor: string,
  rule: (draft: Draft) => Rule<T>,
  { lane, tasks }: ReadAhead = {},
): Promise<Decided<T>> {
  const draft = new Draft(run, now, actor);
  if (lane) draft.know(lane);
  const source = runSource(transaction, run, tasks);
  const steps = rule(draft);
  let step = steps.next();
  while (!step.done) step = steps.next(await step.value(source));

  const decision = draft.decision();
  if (decision) await save(transaction, decision);
  return { answer: step.value, decision };
}

async function save(transaction: Transaction, { run, tasks, lanes, events, holds, learning }: Decision): Promise<void> {
  // A lane must be written as ended before its successor is, or the two would break "one live lane" together.
  const inOrder = lanes.toSorted((a, b) => a.number - b.number);
  const eventRows = events.map((event) => ({ ...event, runId: run.id }));
  transaction.send(write, toJsonb([run]), toJsonb(tasks), toJsonb(inOrder), toJsonb(eventRows));
  for (const { pool, agent, until } of holds) transaction.send(holdAgent, pool, agent, until);
  await saveLearning(transaction, run, learning);
}
