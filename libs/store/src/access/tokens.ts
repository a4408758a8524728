import type { Grant, TokenReport } from "@laneway/api";
import { Refusal } from "@laneway/domain";
import { statement, type Sql } from "../connection/database.ts";

const iso = (column: string): string =>
  `to_char(${column} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') AS ${column}`;
const GRANT = `name, role, repos, pools, ${iso("expires_at")}`;
const REPORT = `id, ${GRANT}, created_by, ${iso("created_at")}, ${iso("revoked_at")}`;

const insert = statement(`
  INSERT INTO tokens (hash, name, role, repos, pools, expires_at, created_by) VALUES ($1, $2, $3, $4, $5, $6, $7)
  ON CONFLICT (name) WHERE revoked_at IS NULL DO NOTHING RETURNING ${REPORT}`);
const validByHash = statement(`
  SELECT ${GRANT} FROM tokens WHERE hash = $1 AND revoked_at IS NULL AND (expires_at IS NULL OR expires_at > now())`);
const unrevoked = statement(`SELECT ${REPORT} FROM tokens WHERE revoked_at IS NULL ORDER BY name COLLATE "C"`);
const byNameOrId = statement(`SELECT ${REPORT} FROM tokens WHERE revoked_at IS NULL AND $1 IN (name, id::text)`);
const revoke = statement(
  `UPDATE tokens SET revoked_at = coalesce(revoked_at, now()) WHERE id = $1 RETURNING ${REPORT}`,
);

export async function storeToken(sql: Sql, hash: string, grant: Grant, createdBy: string): Promise<TokenReport> {
  const { name, role, repos, pools, expires_at } = grant;
  const [token] = await sql.rows<TokenReport>(insert, hash, name, role, repos, pools, expires_at, createdBy);
  if (token) return token;
  throw new Refusal("conflict", {
    code: "token.name_taken",
    message: `There is already a token called ${name}.`,
    action: `Choose another name, or revoke that one first: laneway token revoke ${name}`,
  });
}

/** Nothing for a token that is unknown, revoked or past its expiry by the database's clock. */
export async function findGrant(sql: Sql, hash: string): Promise<Grant | undefined> {
  return (await sql.rows<Grant>(validByHash, hash))[0];
}

export function listTokens(sql: Sql): Promise<TokenReport[]> {
  return sql.rows(unrevoked);
}

export async function findToken(sql: Sql, nameOrId: string): Promise<TokenReport | undefined> {
  return (await sql.rows<TokenReport>(byNameOrId, nameOrId))[0];
}

export async function revokeToken(sql: Sql, id: string): Promise<TokenReport | undefined> {
  return (await sql.rows<TokenReport>(revoke, id))[0];
}
