import { known, stopLooking, type Decision, type Watch } from "@laneway/domain";
import { statement, type Sql, type Transaction } from "../connection/database.ts";
import { decideLocked, type LockedRun } from "../runs/decide.ts";
import { entity } from "../schema/entities.ts";
import { selectSql, toJsonb, upsertSql } from "../schema/row-sql.ts";

export const watchEntity = entity<Watch>("watches", ["id"], {
  id: "text",
  name: "text",
  subject: "jsonb",
  schedule: "jsonb?",
  plan: "jsonb",
  token: "text?",
  dueAt: "timestamptz",
  lastTickAt: "timestamptz?",
  runs: "text[]",
  endedAt: "timestamptz?",
  endedBecause: "text?",
});

/** Of the row `watches`. It goes by the database's clock, as the gateway does. */
export const HAS_LOST_ITS_TOKEN = `EXISTS (
  SELECT FROM tokens WHERE tokens.id::text = watches.token AND (revoked_at IS NOT NULL OR expires_at <= now())
)`;

const byId = statement(`${selectSql(watchEntity)} WHERE id = $1`);
const hasLostItsToken = statement(`SELECT FROM watches WHERE id = $1 AND ${HAS_LOST_ITS_TOKEN}`);
const save = statement(upsertSql(watchEntity, "$1"));

/** A watch whose run this transaction has locked. It gathers the decisions that are to be announced after the commit. */
export interface LockedWatch extends LockedRun {
  transaction: Transaction;
  watch: Watch;
  decisions: Decision[];
}

export async function readWatch(sql: Sql, id: string): Promise<Watch> {
  return known((await sql.rows<Watch>(byId, id))[0], `watch ${id}`);
}

export async function withItsWatch(transaction: Transaction, locked: LockedRun): Promise<LockedWatch> {
  return { ...locked, transaction, watch: await readWatch(transaction, locked.run.id), decisions: [] };
}

/** The name under which a watch's acts appear in a run's events. No token's name has a colon. */
export function actorOf({ name }: Watch): string {
  return `watch:${name}`;
}

export async function changeWatch(held: LockedWatch, patch: Partial<Watch>): Promise<void> {
  held.watch = { ...held.watch, ...patch };
  await held.transaction.rows(save, toJsonb([held.watch]));
}

/** The runs that it has submitted go on. */
export async function endWatch(held: LockedWatch, because: string): Promise<void> {
  await changeWatch(held, { endedAt: held.now, endedBecause: because });
  const { decision } = await decideLocked(held.transaction, held, actorOf(held.watch), stopLooking);
  if (decision) held.decisions.push(decision);
}

/** Ends a watch whose maker's token has ended. True if the watch may still act. */
export async function keepsItsRights(held: LockedWatch): Promise<boolean> {
  if (held.watch.endedAt !== null) return false;
  if ((await held.transaction.rows(hasLostItsToken, held.watch.id)).length === 0) return true;
  await endWatch(held, `The token ${held.run.submittedBy}, which made it, has expired or been revoked.`);
  return false;
}
