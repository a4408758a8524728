import { collectionOf, type Collection } from "@laneway/api";
import { Refusal } from "@laneway/domain";
import { statement, type Database } from "../connection/database.ts";
import { readTasks } from "../runs/run-source.ts";
import { taskEntity } from "../schema/entities.ts";
import { fieldsOf } from "../schema/row-sql.ts";
import { findRun, runDescriber } from "./read-runs.ts";
import { describeTasks } from "./read-tasks.ts";

/** At 20,000 characters each, a reply of about 20 MB. */
const MAX_ANSWERS = 1000;

const adviceTasks = statement(`
  SELECT ${fieldsOf(taskEntity)} FROM tasks WHERE run_id = $1 AND spec->>'mode' = 'advise'
  ORDER BY position LIMIT ${MAX_ANSWERS + 1}`);

export function readAnswers(database: Database, id: string): Promise<Collection> {
  return database.snapshot(async (transaction) => {
    const run = await findRun(transaction.entities, id);
    const tasks = await readTasks(transaction, adviceTasks, id);
    if (tasks.length > MAX_ANSWERS) {
      throw new Refusal("too_large", {
        code: "answers.too_many",
        message: `Run ${id} has more than ${MAX_ANSWERS} questions.`,
        action: `Read their answers a page at a time, at /v1/runs/${id}/tasks.`,
      });
    }
    const report = (await runDescriber(transaction, [run]))(run);
    return collectionOf(report, await describeTasks(transaction, run, tasks));
  });
}
