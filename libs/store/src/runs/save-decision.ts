import type { Decision } from "@laneway/domain";
import { recordActsOnRun } from "../audit/record-acts.ts";
import { recordSpending } from "../budgets/budgets.ts";
import { statement, type Statement, type Transaction } from "../connection/database.ts";
import { saveLearning } from "../lessons/lesson-book.ts";
import {
  attemptEntity,
  candidateEntity,
  deliveryEntity,
  eventEntity,
  laneEntity,
  pullRequestEntity,
  retriesEntity,
  runEntity,
  taskEntity,
  verdictEntity,
} from "../schema/entities.ts";
import { insertSql, toJsonb, updateOneSql, upsertSql } from "../schema/row-sql.ts";
import { rowOfRun } from "../schema/run-row.ts";
import { rowOfTask } from "../schema/task-row.ts";

interface Write {
  /** The SQL that writes the records in the JSON array `parameter`. */
  sql: (parameter: string) => string;
  rowsOf: (decision: Decision) => readonly object[];
}

const WRITES: Write[] = [
  {
    sql: (rows) => updateOneSql(runEntity, rows, "settings"),
    // The settings are most of the row, and hardly ever change.
    rowsOf: ({ run, haveSettingsChanged }) => [
      { ...rowOfRun(run), settings: haveSettingsChanged ? run.settings : undefined },
    ],
  },
  { sql: (rows) => upsertSql(taskEntity, rows), rowsOf: ({ tasks }) => tasks.map(rowOfTask) },
  { sql: (rows) => upsertSql(attemptEntity, rows), rowsOf: ({ attempts }) => attempts },
  { sql: (rows) => insertSql(verdictEntity, rows), rowsOf: ({ verdicts }) => verdicts },
  { sql: (rows) => upsertSql(candidateEntity, rows), rowsOf: ({ candidates }) => candidates },
  // A lane must be written as ended before its successor is, or a unique index would see both as live.
  { sql: (rows) => upsertSql(laneEntity, rows), rowsOf: ({ lanes }) => lanes.toSorted((a, b) => a.number - b.number) },
  { sql: (rows) => upsertSql(deliveryEntity, rows), rowsOf: ({ deliveries }) => deliveries },
  { sql: (rows) => upsertSql(pullRequestEntity, rows), rowsOf: ({ pullRequests }) => pullRequests },
  { sql: (rows) => upsertSql(retriesEntity, rows), rowsOf: ({ retries }) => retries },
  {
    sql: (rows) => insertSql(eventEntity, rows),
    rowsOf: ({ run, events }) => events.map((event) => ({ ...event, runId: run.id })),
  },
];

const statements = new Map<string, Statement>();

/** One statement for just these tables. Postgres would spend time on the others even with no row for them. */
function statementFor(writes: readonly Write[]): Statement {
  const key = writes.map((write) => WRITES.indexOf(write)).join();
  let found = statements.get(key);
  if (!found) {
    const steps = writes.map(({ sql }, index) => `step${index} AS (${sql(`$${index + 1}`)})`);
    found = statement(`WITH ${steps.join(", ")} SELECT`);
    statements.set(key, found);
  }
  return found;
}

const holdAgent = statement(`
  INSERT INTO agent_holds VALUES ($1, $2, $3, $3::timestamptz + interval '30 seconds')
  ON CONFLICT (pool, agent) DO UPDATE
  SET until = greatest(agent_holds.until, EXCLUDED.until), ramp_until = greatest(agent_holds.ramp_until, EXCLUDED.ramp_until)`);

/** The run has its row, and its lock is held. */
export async function saveDecision(transaction: Transaction, decision: Decision): Promise<void> {
  const needed = WRITES.map((write) => ({ write, rows: write.rowsOf(decision) })).filter(({ rows }) => rows.length > 0);
  transaction.send(statementFor(needed.map(({ write }) => write)), ...needed.map(({ rows }) => toJsonb(rows)));
  for (const { pool, agent, until } of decision.holds) transaction.send(holdAgent, pool, agent, until);
  recordActsOnRun(transaction, decision);
  await saveLearning(transaction, decision.run, decision.learning);
  // Last, because other runs wait for these rows until the commit.
  recordSpending(transaction, decision.run.budgets, decision.spentUsd);
}
