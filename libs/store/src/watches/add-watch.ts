import { newRun, Refusal, type Run, type Submission, type Watch } from "@laneway/domain";
import { statement, type Database, type Transaction } from "../connection/database.ts";
import { runEntity } from "../schema/entities.ts";
import { insertSql, toJsonb } from "../schema/row-sql.ts";
import { rowOfRun } from "../schema/run-row.ts";
import { firstTick } from "./schedule.ts";
import { watchEntity } from "./watch-rows.ts";

const clock = statement("SELECT clock_timestamp() AS now");
const insertWatch = statement(`${insertSql(watchEntity, "$1")} ON CONFLICT DO NOTHING RETURNING id`);
const insertRun = statement(insertSql(runEntity, "$1"));

export type NewWatch = Pick<Watch, "name" | "subject" | "schedule" | "plan" | "token" | "runs">;

/** `home` gives the watch's own run its id, repository, settings and submitter. */
export function addWatch(database: Database, watch: NewWatch, home: Submission): Promise<void> {
  return database.transaction(async (transaction) => {
    const [{ now } = { now: new Date() }] = await transaction.rows<{ now: Date }>(clock);
    if (await insertWatchWithRun(transaction, watch, newRun(home, now))) return;
    throw new Refusal("conflict", {
      code: "watch.name_taken",
      message: `There is already a watch called ${watch.name}.`,
      action: `Choose another name, or remove that one first: laneway watch remove ${watch.name}`,
    });
  });
}

/** False if another watch has its name, or its pull request. */
export async function insertWatchWithRun(transaction: Transaction, given: NewWatch, run: Run): Promise<boolean> {
  const { id, createdAt } = run;
  const dueAt = given.schedule === null ? createdAt : firstTick(given.schedule, createdAt);
  const watch: Watch = { ...given, id, dueAt, lastTickAt: null, endedAt: null, endedBecause: null };
  if ((await transaction.rows(insertWatch, toJsonb([watch]))).length === 0) return false;
  // It lands nothing. A target that is no branch's name keeps it out of every search by target.
  const own: Run = { ...run, status: { state: "watching" }, target: `watch:${id}` };
  await transaction.rows(insertRun, toJsonb([rowOfRun(own)]));
  return true;
}
