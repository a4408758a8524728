import type { Grant, TokenReport } from "@laneway/api";
import { Refusal } from "@laneway/domain";
import { statement, type Sql } from "../connection/database.ts";

/** Where a token comes from, which decides whose budgets it spends and whose runs it may not approve. */
export interface Origin {
  /** Its maker, that one's maker and so on, back to the operator or a person. Those two have none. */
  makers: string[];
  /** The group of the person that it comes from. */
  group: string | null;
}

const iso = (time: string, name = time): string =>
  `to_char(${time} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') AS ${name}`;
const RIGHTS = "name, role, repos, pools";
const OWN_BUDGET = `
  SELECT json_build_object('cost_usd', cost_usd, 'per', per) FROM budgets WHERE budgets.id = 'token:' || tokens.name`;
const REPORT = `id, ${RIGHTS}, ${iso("expires_at")}, created_by, ${iso("created_at")}, ${iso("revoked_at")},
  hash IS NULL AS person, (${OWN_BUDGET}) AS budget`;

const insert = statement(`
  INSERT INTO tokens (hash, name, role, repos, pools, expires_at, created_by, makers, group_name)
  SELECT $1, $2, $3, $4, $5, $6, ($7::text[])[1], $7, $8 WHERE NOT EXISTS (SELECT FROM people WHERE name = $2)
  ON CONFLICT (name) WHERE revoked_at IS NULL DO NOTHING RETURNING ${REPORT}`);
const isPersonsName = statement("SELECT FROM people WHERE name = $1");
const validByHash = statement(`
  SELECT ${RIGHTS}, ${iso("expires_at")} FROM tokens
  WHERE hash = $1 AND revoked_at IS NULL AND (expires_at IS NULL OR expires_at > now())
  UNION ALL
  SELECT ${RIGHTS}, ${iso("sign_ins.expires_at", "expires_at")} FROM sign_ins JOIN tokens ON tokens.id = token_id
  WHERE sign_ins.hash = $1 AND revoked_at IS NULL AND sign_ins.expires_at > now()`);
const unrevoked = statement(`SELECT ${REPORT} FROM tokens WHERE revoked_at IS NULL ORDER BY name COLLATE "C"`);
const madeBy = statement(`SELECT ${REPORT} FROM tokens WHERE revoked_at IS NULL AND $1 = ANY(makers)`);
const byNameOrId = statement(`SELECT ${REPORT} FROM tokens WHERE revoked_at IS NULL AND $1 IN (name, id::text)`);
const everCalled = statement(`
  SELECT ${REPORT}, makers, group_name AS "group" FROM tokens WHERE name = ANY($1) ORDER BY tokens.created_at DESC`);
const submitterOfRun = statement(`
  SELECT submitted_by || coalesce((
    SELECT makers FROM tokens WHERE name = submitted_by AND tokens.created_at <= runs.created_at
    ORDER BY tokens.created_at DESC LIMIT 1
  ), '{}') AS lineage FROM runs WHERE id = $1`);
const revoke = statement(
  `UPDATE tokens SET revoked_at = coalesce(revoked_at, now()) WHERE id = $1 RETURNING ${REPORT}`,
);

export async function storeToken(sql: Sql, hash: string, grant: Grant, origin: Origin): Promise<TokenReport> {
  const { name, role, repos, pools, expires_at } = grant;
  const values = [hash, name, role, repos, pools, expires_at, origin.makers, origin.group];
  const [token] = await sql.rows<TokenReport>(insert, ...values);
  if (token) return token;
  const isPerson = (await sql.rows(isPersonsName, name)).length > 0;
  throw new Refusal("conflict", {
    code: "token.name_taken",
    message: isPerson ? `A person has signed in as ${name}.` : `There is already a token called ${name}.`,
    action: `Choose another name${isPerson ? "." : `, or revoke that one first: laneway token revoke ${name}`}`,
  });
}

/** Nothing for a token or a sign-in that is unknown, revoked or past its expiry by the database's clock. */
export async function findGrant(sql: Sql, hash: string): Promise<Grant | undefined> {
  return (await sql.rows<Grant>(validByHash, hash))[0];
}

export function listTokens(sql: Sql): Promise<TokenReport[]> {
  return sql.rows(unrevoked);
}

/** Directly or through others, and not revoked. */
export function tokensMadeBy(sql: Sql, maker: string): Promise<TokenReport[]> {
  return sql.rows(madeBy, maker);
}

export async function findToken(sql: Sql, nameOrId: string): Promise<TokenReport | undefined> {
  return (await sql.rows<TokenReport>(byNameOrId, nameOrId))[0];
}

/** Every token that has had one of these names, revoked or not. Newest first, so a name's present holder leads. */
export function tokensEverCalled(sql: Sql, ...names: string[]): Promise<(TokenReport & Origin)[]> {
  return sql.rows(everCalled, names);
}

/** The name of a caller, and then those of its makers. */
export async function lineageOf(sql: Sql, name: string): Promise<string[]> {
  const [token] = await tokensEverCalled(sql, name);
  return [name, ...(token?.makers ?? [])];
}

/** The same for whoever submitted the run, as it was then. Empty if there is no such run. */
export async function lineageOfSubmitter(sql: Sql, run: string): Promise<string[]> {
  const [found] = await sql.rows<{ lineage: string[] }>(submitterOfRun, run);
  return found?.lineage ?? [];
}

export async function revokeToken(sql: Sql, id: string): Promise<TokenReport | undefined> {
  return (await sql.rows<TokenReport>(revoke, id))[0];
}
