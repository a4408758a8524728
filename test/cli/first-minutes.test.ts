import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { TOOLS_DIR } from "../kit/servers.ts";
import { Desk } from "./desk.ts";

const TOOLS = "sh git flock ps grep sed cat rm mkfifo sleep kill setpriv nats-server".split(" ");

/** A desk whose PATH has a few tools and stubs for these agents, and so no real one. A stub leaves a mark if it runs. */
function deskWith(agents: string[], env: object = {}) {
  const desk = new Desk();
  const bin = join(desk.dir, "bin");
  fs.mkdirSync(bin);
  const found = execFileSync("sh", ["-c", 'for tool; do command -v "$tool"; done; true', "sh", ...TOOLS], {
    encoding: "utf8",
  });
  for (const path of [process.execPath, ...found.split("\n").filter((line) => line.startsWith("/"))])
    fs.symlinkSync(path, join(bin, path.split("/").at(-1)!));
  for (const agent of agents)
    fs.writeFileSync(join(bin, agent), `#!/bin/sh\n: > ${desk.dir}/started\n`, { mode: 0o755 });
  Object.assign(desk.env, { PATH: bin, ...env });
  return Object.assign(desk, { startedAnAgent: () => fs.existsSync(join(desk.dir, "started")) });
}

test("init names the installed agent that has a log-in, and starts none", async () => {
  const desk = deskWith(["claude", "codex"], { CODEX_API_KEY: "a-dummy-key" });
  expect(await desk.json("init")).toMatchObject({ exit: 0, installed_agents: ["codex", "claude"] });
  expect(fs.readFileSync(join(desk.repo, "laneway.yaml"), "utf8")).toContain("build: codex");
  expect(await desk.json("plan", "laneway.yaml")).toMatchObject({ exit: 0 });
  expect(desk.startedAnAgent()).toBe(false);
});

test("run and demo refuse a missing agent before anything starts", async () => {
  const desk = deskWith(["claude"]);
  const refused = { exit: 3, error: { code: "agent.spawn_failed", action: expect.stringContaining("@openai/codex") } };
  expect(await desk.json("run", desk.plan(["a"], { agents: { build: "claude", review: "codex" } }))).toMatchObject(
    refused,
  );
  expect(await desk.json("demo", "--agent", "codex")).toMatchObject(refused);
  expect([desk.startedAnAgent(), fs.existsSync(desk.home)]).toEqual([false, false]);
});

test("doctor says what a plan lacks and how to mend it, without starting an agent or showing a key", async () => {
  const desk = deskWith(["claude", "gemini"], { ANTHROPIC_API_KEY: "a-dummy-key" });
  // With no apt-get on its PATH, it could not fetch a server that the machine lacks.
  fs.mkdirSync(desk.home, { recursive: true });
  fs.symlinkSync(TOOLS_DIR, join(desk.home, "tools"));
  const agents = { build: "claude", review: "codex", plan: "gemini" };
  const report = await desk.json("doctor", desk.plan(["a"], { agents, repo: `file://${desk.dir}/nowhere.git` }));

  expect(report).toMatchObject({
    exit: 3,
    ok: false,
    checks: [
      { check: "git", state: "ok" },
      { check: "servers", state: "ok" },
      { check: "push", state: "failed", message: expect.stringContaining("nowhere.git") },
      { check: "sandbox", state: "warning" },
      { check: "claude", state: "ok", message: expect.stringContaining("ANTHROPIC_API_KEY") },
      { check: "codex", state: "failed", action: expect.stringContaining("npm install") },
      { check: "gemini", state: "warning", action: expect.stringContaining("GEMINI_API_KEY") },
    ],
  });
  expect(JSON.stringify(report)).not.toContain("a-dummy-key");

  const healthy = await desk.laneway(
    "doctor",
    desk.plan(["b"], { agents: { build: "claude" }, repo: `file://${desk.repo}` }),
  );
  expect(healthy).toMatchObject({ status: 0, stdout: expect.stringMatching(/^ok +push/m) });
  expect(desk.startedAnAgent()).toBe(false);
});
