import { describeTask, type Page, type TaskReport } from "@laneway/api";
import {
  heldBackBy,
  StartRound,
  taskNotFound,
  waitsFor,
  type AgentHold,
  type Run,
  type Task,
  type TaskSurroundings,
} from "@laneway/domain";
import { MoreThan, Not } from "typeorm";
import { statement, type Database, type Transaction } from "../connection/database.ts";
import { runSource } from "../runs/run-source.ts";
import { laneEntity, taskEntity } from "../schema/entities.ts";
import { pageOf, type PageRequest } from "./page.ts";
import { findRun } from "./read-runs.ts";

const holdsInPool = statement("SELECT pool, agent, until FROM agent_holds WHERE pool = $1");
const unfinishedAmong = statement("SELECT id FROM tasks WHERE run_id = $1 AND id = ANY($2) AND state <> 'done'");
const unfinishedGraph = statement(
  "SELECT id, state, dependents FROM tasks WHERE run_id = $1 AND state <> 'done' ORDER BY position",
);

export async function taskSurroundings(transaction: Transaction, run: Run, tasks: Task[]): Promise<TaskSurroundings> {
  const dependencies = tasks.flatMap((task) => (task.openDependencies > 0 ? waitsFor(task) : []));
  const unfinished = await transaction.rows<{ id: string }>(unfinishedAmong, run.id, dependencies);
  const lanes = await transaction.entities.findBy(laneEntity, { runId: run.id, state: Not("ended" as const) });
  const mayBeHeldBack = run.tally.parked > 0 && dependencies.length > 0;
  return {
    now: new Date(),
    lanes: new Map(lanes.map((lane) => [lane.id, lane])),
    holds: await transaction.rows<AgentHold>(holdsInPool, run.pool),
    locks: new StartRound(await runSource(transaction, run).holders(), 0),
    unfinished: new Set(unfinished.map(({ id }) => id)),
    heldBackBy: heldBackBy(mayBeHeldBack ? await transaction.rows<Task>(unfinishedGraph, run.id) : []),
  };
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
    const { items, next } = pageOf(rows, limit, (task) => task.position);
    const around = await taskSurroundings(transaction, run, items);
    return { items: items.map((task) => describeTask(run, task, around)), next };
  });
}

export async function findTask({ entities }: Transaction, runId: string, id: string): Promise<Task> {
  const task = await entities.findOneBy(taskEntity, { runId, id });
  if (task === null) throw taskNotFound(runId, id);
  return task;
}

export function readTask(database: Database, runId: string, id: string): Promise<TaskReport> {
  return database.snapshot(async (transaction) => {
    const run = await findRun(transaction.entities, runId);
    const task = await findTask(transaction, runId, id);
    return describeTask(run, task, await taskSurroundings(transaction, run, [task]));
  });
}
