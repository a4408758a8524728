import { Refusal } from "@laneway/domain";
import type { EntityManager } from "typeorm";
import { migrations } from "../migrations/index.ts";

export const SCHEMA_TOO_NEW = "schema.too_new";

/** How many migrations the database has had. Throws if one of them has left this code unable to use it. */
export async function appliedMigrations(entities: EntityManager): Promise<number> {
  const [table] = await entities.query<{ found: boolean }[]>("SELECT to_regclass('schema_compatibility') IS NOT NULL AS found");
  if (!table?.found) return 0;
  const [schema] = await entities.query<{ applied: number; oldest: number }[]>(
    "SELECT (SELECT count(*)::integer FROM migrations) AS applied, oldest_reader AS oldest FROM schema_compatibility",
  );
  if (schema && schema.oldest <= migrations.length) return schema.applied;
  throw new Refusal("unavailable", {
    code: SCHEMA_TOO_NEW,
    message: `The database needs code that knows migration ${schema?.oldest}, and this Laneway knows ${migrations.length}.`,
    action: "Upgrade Laneway, or restore the backup from before the upgrade.",
  });
}

export async function requireReadableSchema(entities: EntityManager): Promise<void> {
  const applied = await appliedMigrations(entities);
  if (applied >= migrations.length) return;
  throw new Refusal("unavailable", {
    code: "schema.outdated",
    message: `The database has had ${applied} of ${migrations.length} migrations.`,
    action: "Run: laneway migrate",
  });
}
