import { describeAttempt, type AttemptReport } from "@laneway/api";
import type { Verdict } from "@laneway/domain";
import { statement, type Database, type Sql } from "../connection/database.ts";
import { attemptEntity, verdictEntity } from "../schema/entities.ts";
import { selectSql } from "../schema/row-sql.ts";
import { findRun } from "./read-runs.ts";
import { requireTask } from "./read-tasks.ts";

const verdicts = statement(`${selectSql(verdictEntity)} WHERE run_id = $1 AND attempt = ANY($2) ORDER BY number`);

export function readVerdicts(sql: Sql, run: string, attempts: readonly string[]): Promise<Verdict[]> {
  return sql.rows<Verdict>(verdicts, run, attempts);
}

/** Oldest first. */
export function listAttempts(database: Database, runId: string, id: string): Promise<AttemptReport[]> {
  return database.snapshot(async (transaction) => {
    await findRun(transaction.entities, runId);
    const { task } = await requireTask(transaction, runId, id);
    const attempts = await transaction.entities.findBy(attemptEntity, { runId, task: id });
    const ids = attempts.map((attempt) => attempt.id);
    const said = await readVerdicts(transaction, runId, ids);
    return attempts.map((attempt) => describeAttempt(task, attempt, said)).toSorted((a, b) => a.number - b.number);
  });
}
