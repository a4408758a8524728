import { MigrationExecutor } from "typeorm";
import { openDataSource } from "../connection/data-source.ts";
import { migrations } from "../migrations/index.ts";
import { appliedMigrations } from "./compatibility.ts";

/** Applies what is missing, all or nothing, and returns the names. TypeORM takes no lock of its own. */
export async function migrate(databaseUrl: string, wanted = migrations): Promise<string[]> {
  const source = await openDataSource(databaseUrl, { migrations: wanted });
  try {
    return await source.transaction(async (entities) => {
      await entities.query("SELECT pg_advisory_xact_lock(hashtext('laneway.migrate'))");
      await appliedMigrations(entities);
      const applied = await new MigrationExecutor(source, entities.queryRunner).executePendingMigrations();
      return applied.map(({ name }) => name);
    });
  } finally {
    await source.destroy();
  }
}
