import { randomBytes } from "node:crypto";
import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { removeTree } from "@laneway/workspace";
import { inject, onTestFinished, vi } from "vitest";
import { databaseUrl, query, TEMPLATE } from "./servers.ts";

// Whatever these make is undone when the test ends, last made first.

export function scratchFolder() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "laneway-test-")));
  onTestFinished(() => removeTree(dir));
  return dir;
}

/** The URL of a database that only this test uses. */
export async function freshDatabase({ migrated = true } = {}) {
  const server = inject("postgresUrl");
  const name = `test_${randomBytes(6).toString("hex")}`;
  await query(server, `CREATE DATABASE ${name} TEMPLATE ${migrated ? TEMPLATE : "template0"}`);
  onTestFinished(async () => {
    await query(server, `DROP DATABASE ${name} WITH (FORCE)`);
  });
  return databaseUrl(server, name);
}

/** Waits until the probe returns something truthy. The limit is only there to end a test that has failed. */
export function until<Value>(probe: () => Value | Promise<Value>) {
  return vi.waitUntil(probe, { timeout: 100_000, interval: 50 });
}
