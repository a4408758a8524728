import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ACCEPT, Stack, task } from "../kit/index.ts";

const ONCE = { limits: { attempts: 1, refine_rounds: 0 }, breaker: { errors: 0 } };
const SANDBOXES = process.platform === "linux" ? ["off", "required"] : ["off"];

/** Answers with the text files of the checkout that it was started on, on a socket in the lane's TMPDIR. */
const SERVER = `
const fs = require("node:fs");
if (fs.existsSync("poison.txt")) throw new Error("poisoned");
const files = fs.readdirSync(".").filter((name) => name.endsWith(".txt")).join(" ");
require("node:http").createServer((_, response) => response.end("up:" + files)).listen(process.env.TMPDIR + "/socket");
`;
const ASK = 'curl -sSf --unix-socket "$TMPDIR/socket" http://localhost/';
const files = { "server.cjs": SERVER };
const lines = (file: string) => readFileSync(file, "utf8").trimEnd().split("\n");

test.each(SANDBOXES)("with the sandbox %s, a daemon serves its lane's agents and checks", async (sandbox) => {
  const stack = await Stack.start({ files, env: { LANEWAY_SANDBOX: sandbox } });
  const agent = { command: ["sh", "-c", `${ASK} > a.txt && echo '{"verdict":"accept"}' > "$LANEWAY_RESULT"`] };
  const builder = { command: ["sh", "-c", `${ASK} > a.txt`] };

  const run = await stack.run({
    ...ONCE,
    agents: { build: builder, review: agent },
    services: [{ run: "node server.cjs >/dev/null 2>&1 &", ready: ASK }],
    checks: [`sleep 1; test "$(${ASK})" = up:a.txt`],
    tasks: [task("a")],
  });

  expect([run.state, stack.repo.read("a.txt")]).toEqual(["done", "up:"]);
});

test("each checkout of a landing's search has fresh services, and each is shut down in good order", async () => {
  const stack = await Stack.start({ files });
  stack.agent.on("review", `signal "$LANEWAY_TASK"; await a; await b; ${ACCEPT}`);
  const farewell = `trap 'sleep 0.1; echo $$ >> ${stack.dir}/stopped; exit' TERM`;
  const service = { run: `${farewell}; echo $$ >> ${stack.dir}/started; node server.cjs & wait`, ready: ASK };

  const run = await stack.run({
    ...ONCE,
    services: [service],
    checks: [`test "$(${ASK})" != "up:a.txt b.txt"`],
    tasks: [task("a"), task("b")],
  });

  expect(run.tasks.map(({ outcome, reason }) => outcome ?? reason!.code).toSorted()).toEqual([
    "check.failed",
    "landed",
  ]);
  const started = lines(`${stack.dir}/started`);
  expect(lines(`${stack.dir}/stopped`).toSorted()).toEqual(started.toSorted());
  expect(started.filter((pid) => existsSync(`/proc/${pid}`))).toEqual([]);
  expect(stack.agent.prompts("build:a")[0]).toContain(service.run);
});

test.each(SANDBOXES)(
  "with the sandbox %s, a service that does not start is reported with its output",
  async (sandbox) => {
    const stack = await Stack.start({ env: { LANEWAY_SANDBOX: sandbox } });
    const failures = {
      "exited with status 3": { run: "echo no licence; exit 3", ready: "false" },
      "left nothing running": { run: "echo no licence; sleep 0.1 &", ready: "false" },
      "did not pass its `ready` command": { run: "echo no licence; sleep 600", ready: "sleep 600", timeout: "1s" },
    };

    for (const [how, service] of Object.entries(failures)) {
      const { reason } = (await stack.run({ ...ONCE, services: [service], tasks: [task("a")] })).task.a!;
      expect(reason).toMatchObject({ code: "service.failed", message: expect.stringMatching(`${how}.*\nno licence`) });
    }
    expect(stack.agent.prompts("build")).toEqual([]);
  },
);

test("a service that dies stops the check or the agent, and costs the builder no round", async () => {
  const stack = await Stack.start();
  const fuse = 'until [ -e "$TMPDIR/lit" ]; do sleep 0.05; done; echo out of memory; exit 1';
  const light = 'touch "$TMPDIR/lit"; sleep 600';
  stack.agent.on("build:building", `deliver; ${light}`);

  const run = await stack.run({
    ...ONCE,
    services: [fuse],
    checks: [light],
    tasks: [task("checking"), task("building")],
  });

  for (const { reason, round, work } of run.tasks) {
    expect(reason).toMatchObject({ code: "service.failed", message: expect.stringContaining("\nout of memory") });
    expect([round, work]).toEqual([1, expect.any(String)]);
  }
});

test("a change that breaks a service goes back to its builder, with the service's output", async () => {
  const stack = await Stack.start({ files });
  stack.agent.on("build", 'if [ "$LANEWAY_ROUND" = 1 ]; then touch poison.txt; else rm poison.txt; deliver; fi');

  const run = await stack.run({
    services: [{ run: "node server.cjs", ready: ASK }],
    checks: [ASK],
    tasks: [task("a", { scope: ["*.txt"] })],
  });

  expect(run.task.a).toMatchObject({ outcome: "landed", round: 2 });
  expect(stack.agent.prompts("build")[1]).toMatch(/works without this change.*poisoned.*A service does not start/s);
});

test("a pass is not remembered across a change of services", async () => {
  const stack = await Stack.start();
  const plan = (word: string) => ({
    services: [{ run: `echo ${word} > "$TMPDIR/word"; sleep 600`, ready: 'test -s "$TMPDIR/word"' }],
    checks: [`cat "$TMPDIR/word" >> ${stack.dir}/seen`],
    tasks: [task("a")],
  });
  stack.agent.on("review", `signal reviewing; await amended; ${ACCEPT}`);
  const id = await stack.submit(plan("old"));
  await stack.agent.signalled("reviewing");

  await stack.client.amend(id, stack.plan(plan("new")));
  stack.agent.signal("amended");

  expect((await stack.rest(id)).state).toBe("done");
  expect(lines(`${stack.dir}/seen`)).toEqual(["old", "new"]);
});
