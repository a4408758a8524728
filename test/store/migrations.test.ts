import { Database, entities, migrate, migrations } from "@laneway/store";
import { expect, test } from "vitest";
import { Client } from "@laneway/client";
import { shownStateOfTask } from "@laneway/domain";
import { ADMIN_TOKEN, expectLandedOnce, freshDatabase, query, Stack, task } from "../kit/index.ts";
import { sampledDatabase, SAMPLES } from "./samples.ts";

const NAMES = migrations.map((Migration) => new Migration().name);

test("several migrators at once apply each migration once", async () => {
  const url = await freshDatabase({ migrated: false });
  const applied = await Promise.all([migrate(url), migrate(url), migrate(url)]);
  expect(applied.flat()).toEqual(NAMES);
  expect((await query(url, "SELECT name FROM migrations ORDER BY id")).map(({ name }) => name)).toEqual(NAMES);
});

test("a migration that fails leaves nothing of those before it", async () => {
  const url = await freshDatabase({ migrated: false });
  await query(url, "CREATE TABLE pruned_runs ()");
  await expect(migrate(url)).rejects.toThrow("already exists");
  expect(await query(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")).toEqual([
    { tablename: "pruned_runs" },
  ]);
});

test("rows that were written after each migration survive the later ones", async () => {
  const url = await sampledDatabase();
  // Migration 6 moves part of these to other tables. The next test, and those in test/upgrade, read it back from there.
  const reshaped = SAMPLES.slice(0, 5).flatMap((sample) => [sample.runs, sample.tasks]);
  for (const [table, rows] of SAMPLES.flatMap((sample) => Object.entries(sample))) {
    if (reshaped.includes(rows)) continue;
    // Times are compared as text, so both sides go through the table's own types.
    const missing = `
      SELECT written FROM jsonb_array_elements($1) AS written,
        LATERAL (SELECT to_jsonb(jsonb_populate_record(null::${table}, written)) AS typed) AS row
      WHERE NOT EXISTS (
        SELECT FROM ${table} AS kept
        WHERE (SELECT bool_and(to_jsonb(kept)->key = typed->key) FROM jsonb_object_keys(written) AS key)
      )`;
    // Migrations 7, 8 and 11 add counts to the tally of each run.
    const added = { doubts: 0, culprits: 0, greenReviews: 0, redReviews: 0, lanesGranted: 0 };
    const expected = rows.map((row) =>
      table === "runs" ? { ...row, tally: { ...added, ...(row.tally as object) } } : row,
    );
    expect(await query(url, missing, [JSON.stringify(expected)])).toEqual([]);
  }
});

/** Before migration 6, a task's row held its work. Since then, its attempt does. */
function workOf(row: Record<string, unknown>, attempts: Record<string, unknown>[]) {
  const attempt = attempts.find(({ id }) => id === row.attempt);
  if (!attempt) return { work: row.work, round: row.round, summary: row.summary };
  return { work: (attempt.work as { commit: string }).commit, round: attempt.round, summary: attempt.summary };
}

test("today's code opens each sample run whole, and can still steer it", async () => {
  const stack = await Stack.start({ services: [] });
  const gateway = await stack.start("gateway", { LANEWAY_DATABASE_URL: await sampledDatabase() });
  const client = new Client({ url: gateway.url, token: ADMIN_TOKEN });
  const written = (table: string) => SAMPLES.flatMap((sample) => sample[table] ?? []);
  expect(written("runs").length).toBeGreaterThan(0);

  expect((await client.watches()).map(({ name }) => name)).toEqual(written("watches").map(({ name }) => name));

  for (const run of written("runs").filter(({ state }) => state !== "watching")) {
    const id = String(run.id);
    const ofRun = (table: string) => written(table).filter(({ run_id }) => run_id === id);
    expect(await client.report(id)).toMatchObject({
      state: run.state,
      head: run.head,
      base_commit: run.base_commit,
      ...(run.usage as object),
      tasks: ofRun("tasks").map((row) => ({
        id: row.id,
        state: shownStateOfTask(row.state),
        outcome: row.outcome,
        commit: row.commit,
        ...workOf(row, ofRun("attempts")),
        ...(row.usage as object),
      })),
    });
    const lanes = await client.lanes(id);
    expect(lanes.map((lane) => lane.id)).toEqual(ofRun("lanes").map((lane) => lane.id));
    for (const lane of lanes) {
      const chunks = written("lane_output").filter(({ lane_id, stream }) => lane_id === lane.id && stream === "log");
      expect(await client.log(id, lane.id)).toBe(chunks.map(({ text }) => text).join(""));
    }

    const hasBuilt = ofRun("lanes").some(({ kind, claimed_at }) => kind === "build" && claimed_at !== null);
    expect((await client.time(id)).spent_ms.agents > 0, id).toBe(hasBuilt);

    if (run.ended_at === null) await client.cancel(id);
    const events: string[] = [];
    for await (const { type } of client.events(id, 0)) events.push(type);
    expect(events.slice(0, Number(run.last_event))).toEqual(ofRun("events").map(({ type }) => type));
  }
});

test("each entity has the columns of its table, but for those that the table fills in itself", async () => {
  const url = await freshDatabase();
  const types: Record<string, string> = { integer: "int4", boolean: "bool", bigint: "int8" };
  const sql = `
    SELECT column_name AS name, udt_name AS type, is_nullable = 'YES' AS nullable FROM information_schema.columns
    WHERE table_name = $1 AND (column_name = ANY($2) OR (is_nullable = 'NO' AND is_identity = 'NO' AND column_default IS NULL))`;
  for (const { options } of entities) {
    const columns = Object.values(options.columns).map(({ name, type, array, nullable }) => ({
      name,
      type: `${array ? "_" : ""}${types[String(type)] ?? String(type)}`,
      nullable,
    }));
    expect(new Set(await query(url, sql, [options.name, columns.map(({ name }) => name)]))).toEqual(new Set(columns));
  }
});

const LATER_MIGRATION = `
  INSERT INTO migrations (timestamp, name) VALUES (9999, 'Later0000000009999');
  ALTER TABLE runs ADD COLUMN added_later integer NOT NULL DEFAULT 0;
  ALTER TABLE lanes ADD COLUMN added_later text`;

test("older code goes on working, even in the middle of a run, after a migration that only adds", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", "signal started; await go; deliver");
  const run = await stack.submit({ tasks: [task("a")] });
  await stack.agent.signalled("started");

  await query(stack.databaseUrl, LATER_MIGRATION);
  expect(await migrate(stack.databaseUrl)).toEqual([]);
  await stack.start("scheduler");
  stack.agent.signal("go");
  await expectLandedOnce(stack, run);
});

test("older code refuses to start on, or to migrate, a schema that has left it behind", async () => {
  const url = await freshDatabase();
  await query(url, `${LATER_MIGRATION}; UPDATE schema_compatibility SET oldest_reader = 9999`);
  const refusal = { code: "schema.too_new", action: expect.stringContaining("Upgrade") };
  await expect(Database.open(url)).rejects.toMatchObject(refusal);
  await expect(migrate(url)).rejects.toMatchObject(refusal);
});
