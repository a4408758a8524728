import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ROOT, run, TOOLS } from "./programs.ts";

const BUILD_LIMIT_MS = 20 * 60_000;
const nodeMajor = /^ARG BASE=node:(\d+)/m.exec(readFileSync(join(ROOT, "Dockerfile"), "utf8"))![1]!;
const storage = mkdtempSync(join(tmpdir(), "laneway-test-images-"));

async function buildah(...args: string[]) {
  const options = ["--root", join(storage, "root"), "--runroot", join(storage, "run"), "--storage-driver", "vfs"];
  return (await run(["buildah", ...options, ...args], { env: { BUILDAH_ISOLATION: "chroot" } })).stdout.trim();
}

let container: string;
let config: { User: string; Entrypoint: string[] };
const inside = (...argv: string[]) => buildah("run", container, "--", ...argv);

beforeAll(async () => {
  const base = join(TOOLS, `base-${nodeMajor}`);
  await run(["test/deploy/base-image.sh", base, nodeMajor]);
  const registry = (await run(["npm", "config", "get", "registry"])).stdout.trim();
  const draft = await buildah("from", "scratch");
  await buildah("add", "--quiet", draft, base, "/");
  const variables = [
    "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin:/opt/node/bin",
    "NODE_EXTRA_CA_CERTS=/opt/trusted.crt",
    "SSL_CERT_FILE=/opt/trusted.crt",
    `npm_config_registry=${registry}`,
    `pnpm_config_registry=${registry}`,
  ];
  await buildah("config", ...variables.flatMap((variable) => ["--env", variable]), draft);
  await buildah("commit", "--quiet", "--rm", draft, "localhost/base");

  // Any npm package with a program shows that AGENTS works, and this one is small and is no agent.
  const settings = ["BASE=localhost/base", "AGENTS=semver"].flatMap((each) => ["--build-arg", each]);
  await buildah("build", "--pull-never", ...settings, "--tag", "localhost/laneway", ".");
  config = JSON.parse(await buildah("inspect", "--type", "image", "localhost/laneway")).OCIv1.config;
  container = await buildah("from", "--pull-never", "localhost/laneway");
}, BUILD_LIMIT_MS);

afterAll(() => rmSync(storage, { recursive: true, force: true }));

test("runs as a user of its own, under an init, and cannot change its own code", async () => {
  expect(config).toMatchObject({ User: "10001:10001", Entrypoint: ["tini", "--", "laneway"] });
  expect(await inside("id", "--user", "--name")).toBe("laneway");
  expect(await inside("find", "/opt/laneway", "-not", "-type", "l", "-writable")).toBe("");
});

test("has the Node that it names, git, SSH, bubblewrap and what AGENTS asked for, and no build tools", async () => {
  expect(await inside("node", "--version")).toMatch(new RegExp(`^v${nodeMajor}\\.`));
  const wanted = ["git", "ssh", "bwrap", "semver"];
  const found = await inside(
    "sh",
    "-c",
    `for p in ${wanted.join(" ")} pnpm; do ! command -v $p >/dev/null || echo $p; done`,
  );
  expect(found.split("\n")).toEqual(wanted);
  expect((await inside("ls", "/opt/laneway/node_modules")).split("\n")).not.toContain("typescript");
});

test("passes laneway doctor", async () => {
  const { ok, checks } = JSON.parse(await inside(...config.Entrypoint, "doctor", "--json"));
  expect(checks.slice(0, 2)).toMatchObject([
    { check: "git", state: "ok" },
    { check: "servers", state: "ok" },
  ]);
  expect(ok).toBe(true);
});

test("lands the demo's plan through all four services", async () => {
  const report = JSON.parse(await inside(...config.Entrypoint, "demo", "--json"));
  expect(report.state).toBe("done");
  expect(new Set(report.tasks.map(({ outcome }) => outcome))).toEqual(new Set(["landed"]));
});

test("serves the console", async () => {
  const script = `
    laneway up >/dev/null &
    for _ in $(seq 600); do node -e "$1" 2>/dev/null && break; sleep 0.2; done
    kill $! && wait`;
  const ask = `
    const { url } = require("/var/lib/laneway/stack/gateway.json");
    Promise.all(["/", "/console/console.js"].map((path) => fetch(url + path)))
      .then((replies) => process.stdout.write(replies.map((reply) => reply.status).join(" ")))`;
  expect(await inside("sh", "-c", script, "sh", ask)).toBe("200 200");
});
