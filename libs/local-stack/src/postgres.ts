import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, chown, mkdir, open, readFile, rename, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { keptPassword, whenMissing } from "./password.ts";
import { type Account, postgresAccount } from "./postgres-account.ts";
import { clearPostmasterPid } from "./postmaster-pid.ts";
import { findPostgres, type PostgresInstall } from "./programs/find-postgres.ts";
import { launch, type LocalServer, LOOPBACK, onPort, type ServerProcess, startFailure } from "./server.ts";

const USER = "laneway";
const ORPHAN_LIMIT_MS = 30_000;

/** With no locale set, macOS looks one up on a second thread, and Postgres then refuses to go on. */
const LOCALE = { LC_ALL: "C" };
const SETTINGS = [`listen_addresses=${LOOPBACK}`, "unix_socket_directories=", "max_connections=200", "jit=off"];
const NOT_DURABLE = ["fsync=off", "full_page_writes=off"];

export interface PostgresOptions {
  /** A folder for Postgres alone. It holds the password and the cluster. */
  dataDir: string;
  /** Where Postgres is unpacked if the machine has none. */
  toolsDir: string;
  /** Default: a free one. */
  port?: number;
  /** False trades safety in a power cut for speed. What is committed still survives `kill`. */
  durable?: boolean;
}

interface Site {
  install: PostgresInstall;
  account: Account | undefined;
  durable: boolean;
  /** The data folder: its path, an open descriptor, and the path by which Postgres reaches it. */
  dataDir: string;
  descriptor: number;
  reachedAs: string;
}

export async function startPostgres(options: PostgresOptions): Promise<LocalServer> {
  const dataDir = resolve(options.dataDir);
  const cluster = join(dataDir, "cluster");
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const account = await postgresAccount(cluster);
  const major = Number(await readFile(join(cluster, "PG_VERSION"), "utf8").catch(whenMissing)) || undefined;
  const install = await findPostgres(resolve(options.toolsDir), account, major ? { major, dataDir } : undefined);
  const password = await keptPassword(join(dataDir, "password"));

  const folder = await open(dataDir, "r");
  try {
    // A path through an inherited descriptor skips the folders above, which can so stay closed to the account.
    const reachedAs = account && process.platform === "linux" ? "/proc/self/fd/3" : dataDir;
    const site = { install, account, durable: options.durable ?? true, dataDir, descriptor: folder.fd, reachedAs };
    if (major) await clearPostmasterPid(cluster);
    else await createCluster(site);
    return await onPort(options.port, async (port) => ({
      ...(await serveCluster(site, port)),
      port,
      url: `postgres://${USER}:${password}@${LOOPBACK}:${port}/postgres`,
    }));
  } finally {
    await folder.close();
  }
}

/** The cluster gets its name only when it is whole, so an interrupted start leaves nothing to repair. */
async function createCluster({ install, account, durable, dataDir, descriptor, reachedAs }: Site): Promise<void> {
  const draft = join(dataDir, "draft");
  await rm(draft, { recursive: true, force: true, maxRetries: 5 });
  await mkdir(draft, { mode: 0o700 });
  if (account) {
    await chmod(dataDir, 0o711);
    for (const path of [draft, join(dataDir, "password")]) await chown(path, account.uid, account.gid);
  }
  const args = [
    `--pgdata=${reachedAs}/draft`,
    `--username=${USER}`,
    `--pwfile=${reachedAs}/password`,
    "--auth=scram-sha-256",
    "--encoding=UTF8",
    "--no-locale",
    ...(durable ? [] : ["--no-sync"]),
  ];
  const initdb = spawn(join(install.bin, "initdb"), args, {
    ...account,
    cwd: "/",
    // GMT is the one zone that Postgres knows without the machine's time zone files.
    env: { ...install.env, ...LOCALE, TZ: "GMT" },
    stdio: ["ignore", "ignore", "pipe", descriptor],
  });
  const [complaint, [status]] = await Promise.all([initdb.stderr ? text(initdb.stderr) : "", once(initdb, "close")]);
  if (status !== 0) throw startFailure("initdb", complaint.trim());
  await rename(draft, join(dataDir, "cluster"));
}

async function serveCluster(site: Site, port: number): Promise<ServerProcess> {
  const { install, account, durable, descriptor, reachedAs } = site;
  const settings = [`port=${port}`, ...SETTINGS, ...(durable ? [] : NOT_DURABLE)].flatMap((each) => ["-c", each]);
  const argv = [join(install.bin, "postgres"), "-D", `${reachedAs}/cluster`, ...settings];
  const env = { ...install.env, ...LOCALE };
  const ready = /ready to accept connections/;
  for (const deadline = Date.now() + ORPHAN_LIMIT_MS; ; await sleep(100)) {
    try {
      return await launch({ name: "Postgres", argv, ready, descriptor, env, ...account });
    } catch (error) {
      // The children of a killed server take a moment to notice.
      if (Date.now() > deadline || !/shared memory block .* is still in use/.test(String(error))) throw error;
    }
  }
}
