import { spawn } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { startPostgres } from "./postgres.ts";

// mkdtemp's folder is closed to other accounts, as root's home is.
const home = fs.mkdtempSync(join(tmpdir(), "laneway postgres-"));
const options = { dataDir: join(home, "postgres"), toolsDir: join(tmpdir(), "laneway-test-tools"), durable: false };
afterAll(() => fs.rmSync(home, { recursive: true }));

async function start(more = {}) {
  const server = await startPostgres({ ...options, ...more });
  onTestFinished(() => server.stop());
  return server;
}

async function query(url, sql) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(sql).finally(() => client.end())).rows;
}

test("serves UTF-8 on loopback, behind a password, from a closed folder", async () => {
  const { url } = await start();
  const settings = "select current_setting('server_encoding') as encoding, current_setting('listen_addresses') as host";
  expect(await query(url, settings)).toEqual([{ encoding: "UTF8", host: "127.0.0.1" }]);
  await expect(query(url.replace(/:\w+@/, ":guess@"), "select 1")).rejects.toThrow(/password authentication/);
  expect(fs.statSync(join(options.dataDir, "password")).mode & 0o777).toBe(0o600);
  expect(fs.statSync(home).mode & 0o777).toBe(0o700);
});

test("comes back from a crash at the same address with what was committed", async () => {
  const first = await start();
  await query(first.url, "create table kept as select 7 as value");
  await first.kill();
  await start({ port: first.port });
  expect(await query(first.url, "select value from kept")).toEqual([{ value: 7 }]);
});

test.runIf(process.platform === "linux")("runs in the C locale, which macOS needs to be told", async () => {
  const { url } = await start();
  const [pid] = fs.readFileSync(join(options.dataDir, "cluster/postmaster.pid"), "utf8").split("\n");
  // Postgres unsets LC_ALL once it has read it, so the variable is read from the shell that started it.
  const parent = /^PPid:\s*(\d+)/m.exec(fs.readFileSync(`/proc/${pid}/status`, "utf8"))?.[1];
  const [{ environment }] = await query(url, `select pg_read_binary_file('/proc/${parent}/environ') as environment`);
  expect(environment.toString().split("\0")).toContain("LC_ALL=C");
});

test("starts although its old process id now belongs to another program", async () => {
  await (await start()).kill();
  const pidFile = join(options.dataDir, "cluster/postmaster.pid");
  const { uid, gid } = fs.statSync(pidFile);
  const other = spawn("sleep", ["60"], { uid, gid, cwd: "/" });
  onTestFinished(() => void other.kill());
  fs.writeFileSync(pidFile, fs.readFileSync(pidFile, "utf8").replace(/^\d+/, String(other.pid)));
  expect(await query((await start()).url, "select 1 as one")).toEqual([{ one: 1 }]);
});

test("names both versions when the data is of another major version", async () => {
  const dataDir = join(home, "future");
  fs.mkdirSync(join(dataDir, "cluster"), { recursive: true });
  fs.writeFileSync(join(dataDir, "cluster/PG_VERSION"), "99\n");
  await expect(start({ dataDir })).rejects.toMatchObject({
    kind: "unavailable",
    message: expect.stringMatching(/of Postgres 99, but this machine has Postgres \d+/),
  });
});
