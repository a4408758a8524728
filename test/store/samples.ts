import { existsSync, readFileSync } from "node:fs";
import { migrate, migrations } from "@laneway/store";
import { freshDatabase, query } from "../kit/index.ts";

/** Rows by table, in an order that the foreign keys allow. Keys are the names of columns. */
export type Sample = Record<string, Record<string, unknown>[]>;

/** `samples/0007.json` holds rows as the code of migration 7 wrote them. Once that is released, it is never edited. */
export const SAMPLES: Sample[] = migrations.map((Migration) => {
  const file = new URL(`samples/${new Migration().name.slice(-4)}.json`, import.meta.url);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
});

/** A database that has lived through every migration, and got each one's sample before the next. */
export async function sampledDatabase() {
  const url = await freshDatabase({ migrated: false });
  for (const [index, sample] of SAMPLES.entries()) {
    await migrate(url, migrations.slice(0, index + 1));
    await insertRows(url, sample);
  }
  return url;
}

export async function insertRows(url: string, sample: Sample) {
  for (const [table, rows] of Object.entries(sample).filter(([, each]) => each.length > 0)) {
    const columns = Object.keys(rows[0]!)
      .map((name) => `"${name}"`)
      .join(", ");
    const given = `SELECT ${columns} FROM jsonb_populate_recordset(null::${table}, $1)`;
    await query(url, `INSERT INTO ${table} (${columns}) ${given}`, [JSON.stringify(rows)]);
  }
}
