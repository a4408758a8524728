import { chownSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startPostgres } from "@laneway/local-stack";
import { expect, onTestFinished, test } from "vitest";
import { parse, parseAllDocuments } from "yaml";
import { databaseUrl, expectLandedOnce, query, task, TOOLS_DIR, until } from "../kit/index.ts";
import { certificatesFor } from "./certificates.ts";
import { CHART, find, helm } from "./chart.ts";
import { Installation } from "./installation.ts";
import { ROOT, run as runProgram } from "./programs.ts";

test("the default manifests wait for their migration, then land a plan", async () => {
  const site = new Installation();
  await site.render({ gateway: { replicas: 2 } });
  await site.startBundledPostgres();
  await site.startDeployments();

  for (const pod of [...site.podsOf("gateway"), ...site.podsOf("scheduler")]) {
    const readiness = await fetch(site.probeOf(pod, "readinessProbe"));
    expect([readiness.status, await readiness.text()]).toEqual([503, expect.stringContaining("migrations")]);
    expect((await fetch(site.probeOf(pod, "livenessProbe"))).status).toBe(200);
  }
  expect(await site.migrate().exited).toBe(0);
  await site.ready();

  const tasks = [task("a"), task("b"), task("c", { depends_on: ["a", "b"] })];
  const run = await site.submit({ checks: ["test -e README.md"], tasks });
  const events: string[] = [];
  for await (const { type } of site.client.events(run)) events.push(type);
  expect(events.at(-1)).toBe("run.done");
  await expectLandedOnce(site, run);
});

test("each pool's agents and checks get that pool's secrets", async () => {
  const site = new Installation();
  const pool = (name: string) => ({
    agentEnv: { existingSecret: name, keys: ["MODEL_KEY"] },
    reviewer: { secrets: { existingSecret: name, keys: ["CHECK_KEY"] } },
  });
  site.secrets.web = { MODEL_KEY: "model-web", CHECK_KEY: "check-web" };
  site.secrets.data = { MODEL_KEY: "model-data", CHECK_KEY: "check-data" };
  await site.render({ scheduler: { replicas: 1 }, pools: { default: null, web: pool("web"), data: pool("data") } });
  await site.startBundledPostgres();
  await site.startServices();

  // The key is written in capitals, since a change that holds it as it is may not land.
  site.agent.on(
    "build",
    'deliver "$(echo "$MODEL_KEY" | tr a-z A-Z) ${CHECK_KEY:-none} ${LANEWAY_NATS_PASSWORD:-none}"',
  );
  for (const name of ["web", "data"]) {
    const checks = [{ run: `test $CHECK_KEY = check-${name}`, secrets: ["CHECK_KEY"] }];
    const run = await site.run({ pool: name, target: name, checks, tasks: [task("a")] });
    expect([run.state, site.repo.read("a.txt", name)]).toEqual(["done", `MODEL-${name.toUpperCase()} none none`]);
  }
});

test("a paused run goes on from its saved work after a dump and a restore", async () => {
  const site = await Installation.start({ scheduler: { replicas: 1 } });
  site.agent.on("build:b", '[ -e b.txt ] || deliver "begun by $LANEWAY_LANE"; signal begun; await go; deliver ended');
  const id = await site.submit({ tasks: [task("a"), task("b", { depends_on: ["a"] })] });
  await site.agent.signalled("begun");
  await site.client.pause(id);
  const stopped = await until(async () => (await site.client.lanes(id)).find(({ code }) => code === "lane.stopped"));

  const dump = join(site.dir, "laneway.dump");
  await runProgram(["pg_dump", "--format=custom", `--file=${dump}`, site.databaseUrl]);
  await Promise.all(["gateway", "scheduler", "lane-worker", "reviewer"].map((role) => site.scale(role, 0)));
  const server = databaseUrl(site.databaseUrl, "postgres");
  await query(server, "DROP DATABASE laneway WITH (FORCE)");
  await query(server, "CREATE DATABASE laneway");
  await runProgram(["pg_restore", "--no-owner", "--single-transaction", `--dbname=${site.databaseUrl}`, dump]);
  await site.startServices();

  site.agent.signal("go");
  await site.client.resume(id);
  await expectLandedOnce(site, id);
  expect(site.repo.read("b.txt")).toBe(`begun by ${stopped.id}\nended`);
});

/** A server named db.test that takes only TLS. Returns its certificates, which suit a client too. */
async function externalPostgres(site: Installation, clientRule = "") {
  const dataDir = join(site.dir, "pg");
  const postgres = await startPostgres({ dataDir, toolsDir: TOOLS_DIR, durable: false });
  onTestFinished(() => postgres.stop());
  const certificates = await certificatesFor("db.test");
  const cluster = join(dataDir, "cluster");
  const { uid, gid } = statSync(cluster);
  const files = {
    "server.crt": certificates["tls.crt"],
    "server.key": certificates["tls.key"],
    "ca.crt": certificates["ca.crt"],
    "pg_hba.conf": `hostssl all all 127.0.0.0/8 scram-sha-256 ${clientRule}\n`,
  };
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(join(cluster, name), text, { mode: 0o600 });
    chownSync(join(cluster, name), uid, gid);
  }
  await query(postgres.url, "ALTER SYSTEM SET ssl = on");
  await query(postgres.url, "ALTER SYSTEM SET ssl_ca_file = 'ca.crt'");
  await query(postgres.url, "SELECT pg_reload_conf()");
  await until(() => query(postgres.url, "SELECT").then(() => false, String));

  site.node.name("db.test", "127.0.0.1");
  site.databaseUrl = `${postgres.url}?sslmode=no-verify`;
  site.secrets.laneway!["database-url"] = postgres.url.replace("127.0.0.1", "db.test");
  site.secrets["postgres-ca"] = { "ca.crt": certificates["ca.crt"] };
  return certificates;
}

const POSTGRES_TLS = { bundled: false, tls: { enabled: true, existingSecret: "postgres-ca" } };

test("a plan lands with TLS to Postgres and mutual TLS to NATS", async () => {
  const site = new Installation();
  await externalPostgres(site);
  site.secrets.bus = await certificatesFor("laneway-nats");
  const nats = { tls: { enabled: true, mutual: true, existingSecret: "bus", serverSecret: "bus" } };
  await site.render({ scheduler: { replicas: 1 }, postgres: POSTGRES_TLS, nats });
  await site.startServices();

  await expectLandedOnce(site, await site.submit({ tasks: [task("a")] }));
  const server = await (await fetch(`http://${site.podsOf("nats")[0]!.address}:8222/varz`)).json();
  expect(server).toMatchObject({ tls_required: true, tls_verify: true, connections: 4 });

  site.secrets.bus = { ...site.secrets.bus, "ca.crt": (await certificatesFor("laneway-nats"))["ca.crt"] };
  await site.scale("lane-worker", 2);
  const doubter = site.podsOf("lane-worker")[1]!;
  await doubter.daemon.until(async () => /waiting for NATS/.test(doubter.daemon.output));
  const readiness = await fetch(site.probeOf(doubter, "readinessProbe"));
  expect([readiness.status, await readiness.text()]).toEqual([503, expect.stringContaining("certificate")]);
});

test("Postgres's certificate must come from the CA, and be for the host's name", async () => {
  const site = new Installation();
  await externalPostgres(site);
  await site.render({ postgres: POSTGRES_TLS });
  const complaint = async () => {
    const job = site.migrate();
    expect(await job.exited).toBe(3);
    return job.output;
  };

  const url = site.secrets.laneway!["database-url"]!;
  site.node.name("other.test", "127.0.0.1");
  site.secrets.laneway!["database-url"] = url.replace("db.test", "other.test");
  expect(await complaint()).toContain("does not match certificate");

  site.secrets.laneway!["database-url"] = url;
  site.secrets["postgres-ca"] = await certificatesFor("db.test");
  expect(await complaint()).toMatch(/certificate/);
});

test("the database's URL can name a client certificate in the same Secret", async () => {
  const site = new Installation();
  site.secrets["postgres-ca"] = await externalPostgres(site, "clientcert=verify-ca");
  await site.render({ postgres: POSTGRES_TLS });
  expect(await site.migrate().exited).toBe(3);
  const folder = "/run/secrets/laneway/postgres";
  site.secrets.laneway!["database-url"] += `?sslcert=${folder}/tls.crt&sslkey=${folder}/tls.key`;
  expect(await site.migrate().exited).toBe(0);
});

test("the notes list each key that a pod takes from the Secret", async () => {
  const oidc = { issuer: "https://id.example.com", clientId: "laneway", roles: [{ group: "shop", role: "submitter" }] };
  for (const values of [{}, { gateway: { oidc, forgeWebhook: true, webhookUrl: "https://hooks.example.com" } }]) {
    const { stdout } = await helm(["install", "--dry-run=client"], values);
    const taken = [...stdout.matchAll(/secretKeyRef:[^]*?key: "?([\w-]+)/g)].map(([, key]) => key);
    const listed = /has these keys:\n +(.*)/.exec(stdout)![1]!.split(" ");
    expect(new Set(listed)).toEqual(new Set(taken));
  }
});

test("an unquoted `sandbox: off`, which Helm reads as false, reaches the workers as off", async () => {
  const input = "workers: { sandbox: required }\npools: { web: { sandbox: off } }";
  const { stdout } = await runProgram(["helm", "template", "laneway", CHART, "--values", "-"], { input });
  const manifests = parseAllDocuments(stdout).flatMap((document) => document.toJS() ?? []);
  const modes = ["lane-worker-default", "lane-worker-web", "reviewer-web"].map((role) => {
    const { env } = find(manifests, "Deployment", role).spec.template.spec.containers[0];
    return env.find(({ name }) => name === "LANEWAY_SANDBOX").value;
  });
  expect(modes).toEqual(["required", "off", "off"]);
});

test("Compose hands the gateway every documented setting for signing in", () => {
  const read = (path: string) => readFileSync(join(ROOT, path), "utf8");
  const documented = new Set(read("docs/settings.md").match(/OIDC_[A-Z_]+/g));
  const { environment } = parse(read("deploy/compose/compose.yaml")).services.gateway;
  const handedOn = Object.keys(environment).flatMap((name) => /OIDC_.+/.exec(name) ?? []);
  expect(new Set(handedOn)).toEqual(documented);
});
