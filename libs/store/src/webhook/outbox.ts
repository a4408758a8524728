import type { Reason, RunState } from "@laneway/domain";
import { statement, type Sql } from "../connection/database.ts";

export interface WebhookDelivery {
  id: string;
  run: string;
  state: RunState;
  reason: Reason | null;
  at: Date;
  /** Counting this one. */
  attempts: number;
}

const AFTER = "clock_timestamp() + $1 * interval '1 millisecond'";

const setSwitch = statement("UPDATE webhook_switch SET is_on = $1 WHERE is_on <> $1");
const claim = statement(`
  WITH due AS MATERIALIZED (
    SELECT id FROM webhook_outbox WHERE not_before <= now() ORDER BY not_before LIMIT $2 FOR UPDATE SKIP LOCKED
  )
  UPDATE webhook_outbox SET attempts = attempts + 1, not_before = ${AFTER} WHERE id IN (SELECT id FROM due)
  RETURNING id, run_id AS run, state, reason, at, attempts`);
const postpone = statement(`UPDATE webhook_outbox SET not_before = ${AFTER} WHERE id = $2 AND attempts = $3`);
const remove = statement("DELETE FROM webhook_outbox WHERE id = $1");

export async function switchWebhook(sql: Sql, isOn: boolean): Promise<void> {
  await sql.rows(setSwitch, isOn);
}

/** No other replica gets these for `leaseMs`. If the claimant dies, they then fall due again. */
export function claimDeliveries(sql: Sql, leaseMs: number, limit: number): Promise<WebhookDelivery[]> {
  return sql.rows(claim, leaseMs, limit);
}

export async function postponeDelivery(sql: Sql, { id, attempts }: WebhookDelivery, delayMs: number): Promise<void> {
  await sql.rows(postpone, delayMs, id, attempts);
}

export async function removeDelivery(sql: Sql, { id }: WebhookDelivery): Promise<void> {
  await sql.rows(remove, id);
}
