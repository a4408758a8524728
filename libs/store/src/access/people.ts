import type { Grant } from "@laneway/api";
import { known } from "@laneway/domain";
import { statement, type Sql, type Transaction } from "../connection/database.ts";

/** Who someone is to their provider. Neither part ever changes. */
export interface Account {
  issuer: string;
  subject: string;
}

export interface NewSignIn {
  hash: string;
  /** The person's row in `tokens`. */
  token: string;
  nonce: string;
  lifetimeMs: number;
}

const lockAccount = statement("SELECT pg_advisory_xact_lock(hashtext('laneway.person'), hashtext($1))");
const nameOfAccount = statement("SELECT name FROM people WHERE issuer = $1 AND subject = $2");
// A name that a token has ever had is not free: the person would inherit its runs and its budget.
const takeName = statement(`
  INSERT INTO people SELECT $1, $2, $3 WHERE NOT EXISTS (SELECT FROM tokens WHERE name = $3)
  ON CONFLICT DO NOTHING RETURNING name`);

const saveRights = statement(`
  INSERT INTO tokens (name, role, repos, pools, group_name, created_by, created_at)
  VALUES ($1, $2, $3, $4, $5, $1, clock_timestamp())
  ON CONFLICT (name) WHERE revoked_at IS NULL DO UPDATE
  SET role = EXCLUDED.role, repos = EXCLUDED.repos, pools = EXCLUDED.pools, group_name = EXCLUDED.group_name
  WHERE tokens.hash IS NULL RETURNING id`);
const moveTokensToGroup = statement("UPDATE tokens SET group_name = $2 WHERE $1 = ANY(makers) AND group_name <> $2");

const insertSignIn = statement(`
  INSERT INTO sign_ins VALUES ($1, $2, $3, now() + $4 * interval '1 millisecond')
  ON CONFLICT ON CONSTRAINT one_sign_in_per_nonce DO NOTHING RETURNING expires_at AS "expiresAt"`);
// The row stays, so that its nonce is still known to have been used.
const expireSignIn = statement("UPDATE sign_ins SET expires_at = now() WHERE hash = $1 RETURNING 1");

/** Their name, unless this is their first sign-in. Their other sign-ins wait until the transaction ends. */
export async function lockPerson(transaction: Transaction, { issuer, subject }: Account): Promise<string | undefined> {
  await transaction.rows(lockAccount, subject);
  return (await transaction.rows<{ name: string }>(nameOfAccount, issuer, subject))[0]?.name;
}

/** Gives them the first of these names that is free, for good. */
export async function addPerson(sql: Sql, { issuer, subject }: Account, names: readonly string[]): Promise<string> {
  for (const name of names) {
    if ((await sql.rows(takeName, issuer, subject, name)).length > 0) return name;
  }
  throw new Error(`Each of these names is taken: ${names.join(", ")}`);
}

/** From now on these are the rights of all the person's sign-ins, and the group of their tokens. Returns the id of their row in `tokens`. */
export async function savePersonsRights(sql: Sql, grant: Grant, group: string): Promise<string> {
  const [row] = await sql.rows<{ id: string }>(saveRights, grant.name, grant.role, grant.repos, grant.pools, group);
  await sql.rows(moveTokensToGroup, grant.name, group);
  return known(row, `a row for ${grant.name} that is no token's`).id;
}

/** When it will expire. Nothing if the provider's answer with this nonce has signed someone in before. */
export async function storeSignIn(sql: Sql, { hash, token, nonce, lifetimeMs }: NewSignIn): Promise<Date | undefined> {
  return (await sql.rows<{ expiresAt: Date }>(insertSignIn, hash, token, nonce, lifetimeMs))[0]?.expiresAt;
}

/** False if that is the hash of no sign-in. */
export async function endSignIn(sql: Sql, hash: string): Promise<boolean> {
  return (await sql.rows(expireSignIn, hash)).length > 0;
}
