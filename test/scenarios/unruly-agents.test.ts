import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ACCEPT, query, report, Stack, task } from "../kit/index.ts";

async function buildLog(stack: Stack, run: string, id: string) {
  const lane = (await stack.client.lanes(run, id)).find(({ kind }) => kind === "build");
  return stack.client.log(run, lane!.id);
}

test("a prompt of a megabyte arrives whole, and an agent need not read it", async () => {
  const stack = await Stack.start();
  const prompt = Array.from({ length: 60_000 }, (_, line) => `línea ${line} $(x) ☕`).join("\n");
  const deaf = { build: { command: ["sh", "-c", "echo deaf > deaf.txt"] } };

  const run = await stack.run({ tasks: [task("reads", { prompt }), task("deaf", { prompt, agents: deaf })] });

  expect(Buffer.byteLength(prompt)).toBeGreaterThan(2 ** 20);
  expect(run.state).toBe("done");
  for (const who of ["build:reads", "review:reads"]) expect(stack.agent.prompts(who)[0]!.includes(prompt)).toBe(true);
  expect(stack.repo.read("deaf.txt")).toBe("deaf");
});

test("a silent agent is stopped with its work saved, and one that only edits or only talks is not", async () => {
  const stack = await Stack.start();
  const forSixSeconds = (shell: string) => `for i in $(seq 30); do ${shell}; sleep 0.2; done; deliver`;
  stack.agent.on("build:silent", "deliver; sleep 600");
  stack.agent.on("build:edits", forSixSeconds("deliver"));
  stack.agent.on("build:talks", forSixSeconds("echo thinking"));

  const tasks = ["silent", "edits", "talks"].map((id) => task(id, { risk: "routine" }));
  const run = await stack.run({ limits: { idle: "4s", attempts: 1 }, tasks });

  expect(run.task.silent!.reason!.code).toBe("agent.idle");
  expect(stack.repo.read("silent.txt", run.task.silent!.work)).toBe("silent");
  expect(stack.repo.landed().toSorted()).toEqual(["edits", "talks"]);
});

test("the result stands when the agent never exits, or a child keeps its output open", async () => {
  const stack = await Stack.start();
  stack.agent.on("build:lingers", `deliver; ${report({ status: "changed", summary: "Finished" })}; sleep 600`);
  stack.agent.on("build:forks", "deliver; sleep 600 &");

  const run = await stack.run({ limits: { attempts: 1 }, tasks: [task("lingers"), task("forks")] });

  expect([run.state, run.task.lingers!.summary]).toEqual(["done", "Finished"]);
});

test("an agent that outlasts the lane's timeout is stopped, though it ignores SIGTERM, and its work saved", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", "trap '' TERM; deliver; while :; do echo busy; sleep 0.2; done");
  const run = await stack.run({ limits: { timeout: "2s", attempts: 1 }, tasks: [task("a")] });
  expect(run.task.a!.reason!.code).toBe("agent.timeout");
  expect(stack.repo.read("a.txt", run.task.a!.work)).toBe("a");
});

test("a missing program parks the run at once, by its name", async () => {
  const stack = await Stack.start();
  const run = await stack.run({ agents: { build: { command: ["no-such-agent"] } }, tasks: [task("a")] });
  expect(run.reason).toMatchObject({ code: "agent.spawn_failed", message: expect.stringContaining("no-such-agent") });
  expect(await stack.client.lanes(run.id, "a")).toHaveLength(1);
});

test("a gigabyte on one line, NUL and invalid UTF-8 leave memory flat, and a log with head, cut and tail", async () => {
  const stack = await Stack.start();
  stack.agent.on("build:floods", "deliver; printf first; head -c 1000000000 /dev/zero | tr '\\0' x; printf last");
  stack.agent.on("build:garbles", String.raw`deliver; printf 'a\0b\377\376c'; ${report({ summary: "a\0b\ud83d" })}`);
  const before = process.memoryUsage.rss();
  let peak = before;
  const sampler = setInterval(() => (peak = Math.max(peak, process.memoryUsage.rss())), 50);

  const run = await stack.run({
    limits: { refine_rounds: 0 },
    tasks: [task("floods"), task("garbles"), task("red", { checks: [String.raw`printf 'a\0b\377'; false`] })],
  });
  clearInterval(sampler);

  expect(stack.repo.landed().toSorted()).toEqual(["floods", "garbles"]);
  expect(run.task.red!.reason!.code).toBe("check.failed");
  expect(peak - before).toBeLessThan(300_000_000);
  const log = await buildLog(stack, run.id, "floods");
  expect(log.length).toBeLessThan(2_500_000);
  expect(log.replaceAll(/x{100,}/g, "x")).toMatch(/firstx\s*\[.*cut.*\]\s*xlast/);
  expect(await buildLog(stack, run.id, "garbles")).toMatch(/a.?b\uFFFD+c/);
});

test("a secret is in no log, row, reply or command line, though it is printed in pieces", async () => {
  const [key, deploy, token] = ["sk-model-0123456789", "deploy-9876543210", "url-token-55555"];
  const env = { LANEWAY_AGENT_ENV: "KEY", KEY: key, LANEWAY_SECRETS: "DEPLOY", DEPLOY: deploy };
  const stack = await Stack.start({ env });
  const inPieces = (name: string) =>
    `printf %s "$${name}" | head -c 8; echo noise >&2; sleep 0.3; printf '%s\\n' "$${name}" | tail -c +9`;
  stack.agent.on("build", `${inPieces("KEY")}; deliver; report "{\\"summary\\":\\"$KEY\\"}"`);
  stack.agent.on("build:writes", 'deliver "$KEY"');
  stack.agent.on("build:asks", 'report "{\\"status\\":\\"blocked\\",\\"question\\":\\"Is $KEY right?\\"}"');
  stack.agent.on("review:a", `cat /proc/[0-9]*/cmdline > ${stack.dir}/commands; ${ACCEPT}`);
  stack.agent.on("review:b", 'report "{\\"verdict\\":\\"refine\\",\\"findings\\":[{\\"message\\":\\"$KEY\\"}]}"');

  const run = await stack.run({
    limits: { refine_rounds: 0 },
    tasks: [
      ...["a", "b", "asks", "writes"].map((id) => task(id)),
      task("red", { checks: [{ run: `${inPieces("DEPLOY")}; false`, secrets: ["DEPLOY"] }] }),
    ],
  });
  const refusal = await stack.submit({ repo: `http://me:${token}@127.0.0.1/a.git`, tasks: [task("a")] }).catch(String);

  expect(run.tasks.map(({ outcome, reason }) => outcome ?? reason!.code)).toEqual([
    "landed",
    "review.rejected",
    "agent.blocked",
    "change.secret",
    "check.failed",
  ]);
  expect(refusal).toContain("no password");
  const tables = await query(stack.databaseUrl, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  const rows = await Promise.all(tables.map(({ tablename }) => query(stack.databaseUrl, `TABLE "${tablename}"`)));
  const logs = await Promise.all((await stack.client.lanes(run.id)).map(({ id }) => stack.client.log(run.id, id)));
  const commands = readFileSync(`${stack.dir}/commands`, "utf8");
  const everything = JSON.stringify([
    rows,
    logs,
    stack.logs,
    run,
    refusal,
    commands,
    await stack.client.diff(run.id, "a"),
    await stack.client.diff(run.id, "writes").catch(String),
  ]);
  expect(everything).toContain("noise");
  expect([key, deploy, token].filter((secret) => everything.includes(secret.slice(-10)))).toEqual([]);
});
