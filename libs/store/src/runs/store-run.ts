import { newRun, planDigest, Refusal, submitRun, type Submission } from "@laneway/domain";
import { budgetsOfCaller } from "../budgets/bound-runs.ts";
import { statement, type Database, type Sql, type Transaction } from "../connection/database.ts";
import { runEntity } from "../schema/entities.ts";
import { insertSql, toJsonb } from "../schema/row-sql.ts";
import { rowOfRun } from "../schema/run-row.ts";
import { decideLocked, type Decided } from "./decide.ts";

const clock = statement("SELECT clock_timestamp() AS now");
const insertRun = statement(insertSql(runEntity, "$1"));
// A twin request waits here for the first to commit, and then finds its row.
const takeKey = statement("INSERT INTO submissions VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING RETURNING run_id");
const keyOwner = statement(
  "SELECT run_id AS run, plan_digest AS digest FROM submissions WHERE submitted_by = $1 AND idempotency_key = $2",
);

/** Answers with the run's id: that of the earlier run, if this submitter has used the key before. */
export function storeRun(
  database: Database,
  submission: Submission,
  idempotencyKey?: string,
): Promise<Decided<string>> {
  return database.transaction(async (transaction) => {
    const earlier = idempotencyKey === undefined ? null : await earlierRun(transaction, submission, idempotencyKey);
    if (earlier !== null) return { answer: earlier, decision: null };

    const [{ now } = { now: new Date() }] = await transaction.rows<{ now: Date }>(clock);
    return addRun(transaction, submission, now);
  });
}

/** Gives the run its row, and makes its first decision. */
export async function addRun(transaction: Transaction, submission: Submission, now: Date): Promise<Decided<string>> {
  const run = { ...newRun(submission, now), budgets: await budgetsOfCaller(transaction, submission.submittedBy) };
  transaction.send(insertRun, toJsonb([rowOfRun(run)]));
  const { decision } = await decideLocked(transaction, { run, now }, run.submittedBy, (draft) =>
    submitRun(draft, submission.plan),
  );
  return { answer: run.id, decision };
}

async function earlierRun(sql: Sql, { id, plan, submittedBy }: Submission, key: string): Promise<string | null> {
  const digest = planDigest(plan);
  if ((await sql.rows(takeKey, submittedBy, key, digest, id)).length > 0) return null;
  const [owner] = await sql.rows<{ run: string; digest: string }>(keyOwner, submittedBy, key);
  if (owner?.digest === digest) return owner.run;
  throw new Refusal("conflict", {
    code: "idempotency_key.reused",
    message: "That Idempotency-Key has been used for another plan.",
    action: "Send the same plan again, or use a new key.",
  });
}
