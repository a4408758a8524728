import { accountOf, type TaskFacts } from "@laneway/api";
import { isPerTask, type Run, type Task, type TaskAccount, type Verdict } from "@laneway/domain";
import { Database, statement, type Sql } from "../connection/database.ts";
import { runSource } from "../runs/run-source.ts";
import { verdictEntity } from "../schema/entities.ts";
import { selectSql } from "../schema/row-sql.ts";
import { findRun } from "./read-runs.ts";

const acceptances = statement(`${selectSql(verdictEntity)}
  WHERE run_id = $1 AND attempt = ANY($2) AND result = 'accepted' ORDER BY number`);

/** The tasks, in their order, with their attempts, the verdicts that have accepted those, and their pull requests. */
export async function readTaskFacts(sql: Sql, run: Run, tasks: readonly Task[]): Promise<TaskFacts[]> {
  const ids = tasks.flatMap(({ attempt }) => attempt ?? []);
  const source = runSource(sql, run);
  const attempts = new Map((await source.attempts(ids)).map((attempt) => [attempt.task, attempt]));
  const verdicts = new Map<string | null, Verdict[]>();
  for (const verdict of await sql.rows<Verdict>(acceptances, run.id, ids))
    verdicts.set(verdict.attempt, [...(verdicts.get(verdict.attempt) ?? []), verdict]);
  const pulls = isPerTask(run.settings) ? await source.pullRequests([...attempts.keys()]) : [];
  const pullRequests = new Map(pulls.map((pull) => [pull.task, pull]));
  return tasks.map((task) => ({
    task,
    attempt: attempts.get(task.id),
    verdicts: verdicts.get(task.attempt) ?? [],
    pullRequest: pullRequests.get(task.id),
  }));
}

/** What a publish lane is to tell the forge of these tasks, or with null of all of them. It takes no lock. */
export function readTaskAccounts(
  database: Database,
  id: string,
  ids: readonly string[] | null,
): Promise<TaskAccount[]> {
  return database.snapshot(async (transaction) => {
    const run = await findRun(transaction.entities, id);
    const source = runSource(transaction, run);
    const tasks = await (ids === null ? source.everyTask() : source.tasks(ids));
    return (await readTaskFacts(transaction, run, tasks)).map(accountOf);
  });
}
