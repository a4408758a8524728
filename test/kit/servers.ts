import { fileURLToPath } from "node:url";
import pg from "pg";

/** Where Postgres and nats-server are unpacked on a machine that has none. */
export const TOOLS_DIR = fileURLToPath(new URL("../../node_modules/.cache/laneway-tools", import.meta.url));
export const TEMPLATE = "migrated";

export function databaseUrl(serverUrl: string, database: string) {
  const url = new URL(serverUrl);
  url.pathname = `/${database}`;
  return url.href;
}

export async function query(url: string, text: string, values?: unknown[]) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}
