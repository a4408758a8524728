import { describeTask, type Page, type TaskReport } from "@laneway/api";
import {
  byOwner,
  gateLanesAmong,
  heldBackBy,
  known,
  StartRound,
  taskNotFound,
  waitsFor,
  type Attempt,
  type GraphNode,
  type Lane,
  type Run,
  type Task,
  type TaskSurroundings,
} from "@laneway/domain";
import { MoreThan } from "typeorm";
import { statement, type Database, type Sql, type Transaction } from "../connection/database.ts";
import { LANES } from "../runs/row-queries.ts";
import { runSource } from "../runs/run-source.ts";
import { attemptEntity, taskEntity } from "../schema/entities.ts";
import { taskOfRow } from "../schema/task-row.ts";
import { pageOf, type PageRequest } from "./page.ts";
import { findRun } from "./read-runs.ts";
import { readTaskFacts } from "./read-task-facts.ts";

const unfinishedAmong = statement("SELECT id FROM tasks WHERE run_id = $1 AND id = ANY($2) AND state <> 'done'");
const unfinishedGraph = statement(
  "SELECT id, state, dependents FROM tasks WHERE run_id = $1 AND state <> 'done' ORDER BY position",
);
const liveLanes = statement(`${LANES} WHERE run_id = $1 AND state <> 'ended'`);

async function taskSurroundings(sql: Sql, run: Run, tasks: readonly Task[]): Promise<TaskSurroundings> {
  const source = runSource(sql, run);
  const dependencies = tasks.flatMap((task) => (task.openDependencies > 0 ? waitsFor(task) : []));
  const unfinished = await sql.rows<{ id: string }>(unfinishedAmong, run.id, dependencies);
  const lanes = await sql.rows<Lane>(liveLanes, run.id);
  const waitingOwners = lanes.filter(({ state }) => state === "startable").map(({ owner }) => owner);
  const mayBeHeldBack = run.tally.parked > 0 && dependencies.length > 0;
  return {
    now: new Date(),
    liveLanes: byOwner(lanes),
    gateLanes: gateLanesAmong(lanes),
    retries: byOwner(await source.retries(waitingOwners)),
    shortages: await source.workerShortages(),
    holds: await source.agentHolds(),
    locks: new StartRound(await source.holders(), 0),
    unfinished: new Set(unfinished.map(({ id }) => id)),
    heldBackBy: heldBackBy(mayBeHeldBack ? await sql.rows<GraphNode>(unfinishedGraph, run.id) : []),
  };
}

export async function describeTasks(sql: Sql, run: Run, tasks: readonly Task[]): Promise<TaskReport[]> {
  const around = await taskSurroundings(sql, run, tasks);
  return (await readTaskFacts(sql, run, tasks)).map((facts) => describeTask(run, facts, around));
}

/** In the plan's order. */
export function listTasks(
  database: Database,
  runId: string,
  { limit, cursor = -1 }: PageRequest<number>,
): Promise<Page<TaskReport>> {
  return database.snapshot(async (transaction) => {
    const run = await findRun(transaction.entities, runId);
    const rows = await transaction.entities.find(taskEntity, {
      where: { runId, position: MoreThan(cursor) },
      order: { position: "ASC" },
      take: limit + 1,
    });
    const { items, next } = pageOf(rows.map(taskOfRow), limit, (task) => task.position);
    return { items: await describeTasks(transaction, run, items), next };
  });
}

/** The task, with its attempt if it has started. */
export async function requireTask(
  { entities }: Transaction,
  runId: string,
  id: string,
): Promise<{ task: Task; attempt: Attempt | null }> {
  const row = await entities.findOneBy(taskEntity, { runId, id });
  if (row === null) throw taskNotFound(runId, id);
  const attempt = row.attempt === null ? null : await entities.findOneBy(attemptEntity, { runId, id: row.attempt });
  return { task: taskOfRow(row), attempt };
}

export async function describeOneTask(sql: Sql, run: Run, task: Task): Promise<TaskReport> {
  const [report] = await describeTasks(sql, run, [task]);
  return known(report, "the task's report");
}

export function readTask(database: Database, runId: string, id: string): Promise<TaskReport> {
  return database.snapshot(async (transaction) => {
    const run = await findRun(transaction.entities, runId);
    return describeOneTask(transaction, run, (await requireTask(transaction, runId, id)).task);
  });
}
