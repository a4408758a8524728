import { afterAll, beforeAll, expect, test } from "vitest";
import { BUILD_LIMIT_MS, Images, NODE_MAJOR } from "./images.ts";

const images = new Images();
let container: string;
let config: { User: string; Entrypoint: string[] };
const inside = (...argv: string[]) => images.buildah("run", container, "--", ...argv);

beforeAll(async () => {
  await images.makeBase();
  // Any npm package with a program shows that AGENTS works, and this one is small and is no agent.
  await images.build("localhost/laneway", ".", "AGENTS=semver");
  config = JSON.parse(await images.buildah("inspect", "--type", "image", "localhost/laneway")).OCIv1.config;
  container = await images.buildah("from", "--pull-never", "localhost/laneway");
}, BUILD_LIMIT_MS);

afterAll(() => images.remove());

test("runs as a user of its own, under an init, and cannot change its own code", async () => {
  expect(config).toMatchObject({ User: "10001:10001", Entrypoint: ["tini", "--", "laneway"] });
  expect(await inside("id", "--user", "--name")).toBe("laneway");
  expect(await inside("find", "/opt/laneway", "-not", "-type", "l", "-writable")).toBe("");
});

test("has the Node that it names, git, SSH, bubblewrap and what AGENTS asked for, and no build tools", async () => {
  expect(await inside("node", "--version")).toMatch(new RegExp(`^v${NODE_MAJOR}\\.`));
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
