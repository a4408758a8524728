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

/** Puts a script in the place of one of the desk's programs. */
function replaceProgram(desk: Desk, name: string, script: string) {
  const path = join(desk.env.PATH, name);
  fs.rmSync(path, { force: true });
  fs.writeFileSync(path, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
}

test("every command that starts work refuses an old git before it starts the stack", async () => {
  const desk = deskWith([]);
  replaceProgram(desk, "git", "echo git version 2.34.1");
  const [plan, run] = [desk.plan(["a"]), "abcdef123456"];
  const acts = [["resume"], ["retry"], ["sync"], ["approve"], ["skip", "a"], ["tell", "a", "Hi"], ["amend", plan]];
  const commands = [["run", plan], ["demo"], ...acts.map(([name, ...rest]) => [name!, run, ...rest])];
  for (const command of commands) {
    expect(await desk.json(...command), command[0]).toMatchObject({
      exit: 3,
      error: { message: expect.stringContaining("2.34.1"), action: expect.stringContaining("2.38") },
    });
  }
  expect(fs.existsSync(desk.home)).toBe(false);
});

test.runIf(process.platform === "linux")("run says why there is no sandbox, unless that was chosen", async () => {
  const desk = deskWith([]);
  // The missing agent ends the command after the warning, so no stack has to start.
  const plan = desk.plan(["a"], { agents: { build: "claude" } });
  const said = async (mode: string) => (await desk.start(["run", plan], { LANEWAY_SANDBOX: mode }).exited).stderr;

  expect(await said("auto")).toMatch(/no sandbox[^]*bwrap is not on PATH[^]*apt-get install bubblewrap/);
  replaceProgram(desk, "bwrap", "echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1");
  const setting = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns";
  const isRuledOut = fs.existsSync(setting) && fs.readFileSync(setting, "utf8").trim() === "0";
  expect(await said("auto")).toMatch(isRuledOut ? /Allow unprivileged user/ : /Ubuntu 24\.04[^]*apparmor_parser -r/);
  expect(await said("off")).not.toContain("sandbox");
});
