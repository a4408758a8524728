import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { findNats, startPostgres } from "@laneway/local-stack";
import { migrate } from "@laneway/store";
import type { TestProject } from "vitest/node";
import { databaseUrl, query, TEMPLATE, TOOLS_DIR } from "./servers.ts";

declare module "vitest" {
  export interface ProvidedContext {
    postgresUrl: string;
    /** Holds nats-server, so that a test of the command need not fetch it again. */
    natsFolder: string;
  }
}

/** One real Postgres for the whole run. Each test clones its own database from a migrated template. */
export default async function setUp(project: TestProject) {
  project.provide("natsFolder", dirname(await findNats(TOOLS_DIR)));
  const dataDir = mkdtempSync(join(tmpdir(), "laneway-test-postgres-"));
  const postgres = await startPostgres({ dataDir, toolsDir: TOOLS_DIR, durable: false });
  await query(postgres.url, `CREATE DATABASE ${TEMPLATE}`);
  await migrate(databaseUrl(postgres.url, TEMPLATE));
  project.provide("postgresUrl", postgres.url);
  return async () => {
    await postgres.stop();
    rmSync(dataDir, { recursive: true, force: true });
  };
}
