import { RUN_ACTS, type GatewayActType } from "@laneway/api";
import { repoIdentity, type Decision } from "@laneway/domain";
import { statement, type Sql, type Transaction } from "../connection/database.ts";
import { toJsonb } from "../schema/row-sql.ts";

const RUN_ACT_TYPES = new Set<string>(RUN_ACTS);

const insertOnRun = statement(`
  INSERT INTO acts (at, actor, type, run_id, task, repo, repo_identity, message)
  SELECT at, actor, type, $2, task, $3, $4, left(message, 1000)
  FROM jsonb_to_recordset($1) AS given(at timestamptz, actor text, type text, task text, message text)`);
const insertOther = statement(`
  INSERT INTO acts (at, actor, type, repo, repo_identity, message) VALUES (clock_timestamp(), $1, $2, $3, $4, left($5, 1000))`);

/** Something that was done to no run. */
export interface GatewayAct {
  actor: string;
  type: GatewayActType;
  repo?: string;
  message?: string;
}

/** Copies those of a decision's events that are somebody's act. Most decisions have none, and cost nothing here. */
export function recordActsOnRun(transaction: Transaction, { run, events }: Decision): void {
  const acts = events.filter(({ type }) => RUN_ACT_TYPES.has(type));
  if (acts.length > 0) transaction.send(insertOnRun, toJsonb(acts), run.id, run.repo, run.repoIdentity);
}

export async function recordAct(sql: Sql, { actor, type, repo, message }: GatewayAct): Promise<void> {
  await sql.rows(insertOther, actor, type, repo, repo && repoIdentity(repo), message);
}
