import type { Act, AuditQuery, Page } from "@laneway/api";
import { repoIdentity } from "@laneway/domain";
import { statement, type Database, type Sql } from "../connection/database.ts";
import { pageOf } from "../reports/page.ts";

const distinctRepos = statement("SELECT DISTINCT repo FROM acts WHERE repo IS NOT NULL");

/** These include the repositories whose runs have all been pruned. */
export async function reposWithActs(sql: Sql): Promise<string[]> {
  return (await sql.rows<{ repo: string }>(distinctRepos)).map(({ repo }) => repo);
}

/** Newest first. `among` keeps to the acts on these repositories, unless it is null. */
export async function listActs(database: Database, filter: AuditQuery, among: string[] | null): Promise<Page<Act>> {
  const { limit, cursor, actor, type, run, repo, since, before } = filter;
  const conditions: [string, unknown][] = [
    ["id < ?", cursor],
    ["repo = ANY(?)", among ?? undefined],
    ["actor = ?", actor],
    ["type = ANY(?)", type],
    ["run_id = ?", run],
    ["repo_identity = ?", repo && repoIdentity(repo)],
    ["at >= ?", since],
    ["at < ?", before],
  ];
  const given = conditions.filter(([, value]) => value !== undefined);
  const where = given.map(([condition], index) => condition.replace("?", () => `$${index + 2}`));
  const query = statement(`
    SELECT id, at, actor, type, run_id AS run, task, repo, message FROM acts
    WHERE ${where.join(" AND ") || "true"} ORDER BY id DESC LIMIT $1`);
  const values = given.map(([, value]) => value);
  const rows = await database.rows<Omit<Act, "at"> & { at: Date }>(query, limit + 1, ...values);
  const acts = rows.map((row) => ({ ...row, at: row.at.toISOString() }));
  return pageOf(acts, limit, ({ id }) => id);
}
