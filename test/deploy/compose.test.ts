import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { startPostgres } from "@laneway/local-stack";
import { expect, onTestFinished, test } from "vitest";
import {
  ADMIN_TOKEN,
  databaseUrl,
  expectLandedOnce,
  query,
  Scene,
  scratchFolder,
  task,
  TOOLS_DIR,
} from "../kit/index.ts";
import { find, render, type Manifest } from "./chart.ts";
import { LocalNode } from "./local-node.ts";
import { ROOT, run } from "./programs.ts";

/** Follows the manual on a copy of `deploy`, and returns the services as Compose understands them. */
async function configure(dir: string): Promise<Record<string, Manifest>> {
  const cwd = join(dir, "deploy/compose");
  cpSync(join(ROOT, "deploy"), join(dir, "deploy"), { recursive: true, filter: (path) => !path.endsWith(".env") });
  await run(["./write-env.sh"], { cwd });
  await expect(run(["./write-env.sh"], { cwd })).rejects.toThrow(".env exists");
  const config = () => run(["docker-compose", "config", "--format=json"], { cwd });
  await expect(config()).rejects.toThrow("list the prefixes of your repositories");
  appendFileSync(join(cwd, ".env"), `LANEWAY_REPOS=${dir}\nLANEWAY_ADMIN_TOKEN=${ADMIN_TOKEN}\n`);
  const { stdout, stderr } = await config();
  expect(stderr).toBe("");
  return JSON.parse(stdout).services;
}

const boundTo = ({ volumes = [] }: Manifest): Manifest[] => volumes.filter(({ type }) => type === "bind");

class Composed extends Scene {
  readonly gatewayUrl = "http://127.0.0.1:7470";
  databaseUrl = "";
}

test("has the chart's NATS users, mounts what exists, and keeps workers from Postgres", async () => {
  const users = find(await render(), "ConfigMap", "nats").data["users.conf"];
  expect(readFileSync(join(ROOT, "deploy/compose/nats/users.conf"), "utf8")).toBe(users);

  const dir = scratchFolder();
  const services = await configure(dir);
  expect(
    Object.values(services)
      .flatMap(boundTo)
      .filter(({ source }) => !existsSync(source)),
  ).toEqual([]);
  const [store] = Object.keys(services.postgres!.networks);
  const neighbours = Object.keys(services).filter((name) => store! in services[name]!.networks);
  expect(neighbours).toEqual(["gateway", "migrate", "postgres", "scheduler"]);

  for (const { source, target } of boundTo(services.prometheus!)) cpSync(source, join(dir, target));
  const { stdout } = await run(["promtool", "check", "config", join(dir, "etc/prometheus/prometheus.yml")]);
  expect(stdout).toMatch(/\d+ rules found/);
});

test("its commands, settings and health checks land a plan as local processes", async () => {
  const scene = new Composed(scratchFolder());
  const services = await configure(scene.dir);
  const node = new LocalNode(scene.dir);
  const postgres = await startPostgres({
    dataDir: join(scene.dir, "pg"),
    toolsDir: TOOLS_DIR,
    durable: false,
    port: 5432,
  });
  onTestFinished(() => postgres.stop());
  const { POSTGRES_USER, POSTGRES_DB, POSTGRES_PASSWORD } = services.postgres!.environment;
  await query(postgres.url, `CREATE DATABASE ${POSTGRES_DB}`);
  await query(postgres.url, `ALTER ROLE ${POSTGRES_USER} PASSWORD '${POSTGRES_PASSWORD}'`);
  scene.databaseUrl = databaseUrl(postgres.url.replace(/:\w+@/, `:${POSTGRES_PASSWORD}@`), POSTGRES_DB);

  const start = (name: string) => {
    const { image, command, environment } = services[name]!;
    const filesIn = (dir: string) => readdirSync(dir).map((file) => [file, readFileSync(join(dir, file), "utf8")]);
    const bound = boundTo(services[name]!).map(({ source, target }) => [target, Object.fromEntries(filesIn(source))]);
    const mounts = { "/home/laneway": {}, "/run/secrets": { "git-token": "unused" }, ...Object.fromEntries(bound) };
    node.name(name, "127.0.0.1");
    return node.start({ image, args: command, env: { ...environment, LANEWAY_SANDBOX: "off" }, mounts }, "127.0.0.1")
      .daemon;
  };
  const isHealthy = (name: string) => {
    const { healthcheck, environment } = services[name]!;
    return run(healthcheck.test.slice(1), { env: environment });
  };
  node.name("postgres", "127.0.0.1");
  start("nats");
  expect(await start("migrate").exited).toBe(0);
  await expect(isHealthy("gateway")).rejects.toThrow("failed");
  for (const name of ["gateway", "scheduler", "lane-worker", "reviewer"])
    await start(name).until(() => isHealthy(name));

  await expectLandedOnce(scene, await scene.submit({ tasks: [task("a")] }));
});
