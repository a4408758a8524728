import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { until } from "../../kit/index.ts";
import { cached } from "../cache.ts";

/** The owner of every repository, the account whose token Laneway has, and somebody who may only read. */
const USERS = ["maker", "robot", "stranger"] as const;
export type User = (typeof USERS)[number];

const NOBODY = { uid: 65534, gid: 65534 };

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

function settings(dir: string, port: number) {
  return `
WORK_PATH = ${dir}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = ${dir}/gitea.db
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 30000
[security]
INSTALL_LOCK = true
[webhook]
ALLOWED_HOST_LIST = loopback
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Error
`;
}

/** A real Gitea on loopback. */
export async function startGitea() {
  const dir = mkdtempSync(join(tmpdir(), "laneway-gitea-"));
  const [program, config, port] = [join(dir, "gitea"), join(dir, "app.ini"), await freePort()];
  // Gitea refuses root, and another account may not be able to reach the cache.
  const account = process.getuid?.() === 0 ? NOBODY : undefined;
  copyFileSync(cached("gitea/bin/gitea"), program);
  writeFileSync(config, settings(dir, port));
  if (account) for (const path of [dir, config]) chownSync(path, account.uid, account.gid);

  const options = { ...account, cwd: dir, env: { PATH: process.env.PATH, HOME: dir, USER: "gitea" } };
  const gitea = (...args: string[]) =>
    execFileSync(program, [...args, "--config", config], { ...options, encoding: "utf8" });
  gitea("migrate");
  const tokenOf = (name: string) => {
    const about = ["--username", name, "--email", `${name}@example.com`, "--random-password"];
    const said = gitea("admin", "user", "create", ...about, "--must-change-password=false", "--access-token");
    return /\b[0-9a-f]{40}\b/.exec(said)![0];
  };
  const tokens = Object.fromEntries(USERS.map((name) => [name, tokenOf(name)])) as Record<User, string>;

  const server = spawn(program, ["web", "--config", config], { ...options, stdio: "ignore" });
  const exited = once(server, "exit");
  const url = `http://127.0.0.1:${port}`;
  const stop = async () => {
    server.kill("SIGKILL");
    await exited;
    rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  };
  await until(async () => (await fetch(`${url}/api/healthz`).catch(() => null))?.ok).catch(async (error) => {
    await stop();
    throw error;
  });
  const api = async (method: string, path: string, body?: object, user: User = "maker") => {
    const headers = { authorization: `token ${tokens[user]}`, "content-type": "application/json" };
    const response = await fetch(`${url}/api/v1${path}`, { method, headers, body: body && JSON.stringify(body) });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    return text && JSON.parse(text);
  };
  return { url, dir, tokens, api, stop };
}

export type GiteaServer = Awaited<ReturnType<typeof startGitea>>;
