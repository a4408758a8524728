import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { stringify } from "yaml";
import { report, Stack, task } from "../kit/index.ts";
import { Caller } from "./caller.ts";
import { BIN, ROOT } from "./paths.ts";

/** `laneway mcp`, started in a clone of the stack's repository as a coding agent would start it. */
async function connect(stack, token, checkout = "agents-checkout") {
  const cwd = join(stack.dir, checkout);
  execFileSync("git", ["clone", "-q", stack.repo.url, cwd]);
  const env = { PATH: process.env.PATH, HOME: stack.dir, LANEWAY_URL: stack.gatewayUrl, LANEWAY_TOKEN: token };
  const client = new Client({ name: "test", version: "1" });
  const transport = new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp"], cwd, env });
  await client.connect(transport, { timeout: 100_000 });
  onTestFinished(() => client.close());
  const attempt = (name, input) => client.callTool({ name, arguments: input }, { timeout: 100_000 });
  const text = async (name, input = {}) => {
    const { isError, content } = await attempt(name, input);
    expect(isError, content[0].text).toBeFalsy();
    return content[0].text;
  };
  return { client, attempt, text, json: async (name, input) => JSON.parse(await text(name, input)) };
}

test("an agent previews, submits, watches and steers a run, and asks questions, through the SDK's client", async () => {
  const stack = await Stack.start();
  const { client, attempt, text, json } = await connect(
    stack,
    (await Caller.at(stack).issue("bot", "submitter")).token,
  );
  const rest = async (run) => {
    const seen = await json("wait_for_run", { run });
    return ["queued", "active"].includes(seen.state) ? rest(run) : seen;
  };
  const blocked = report({ status: "blocked", question: "Which currency?" });
  stack.agent.on("build:b", `seq 20000; if grep -q euros "$PROMPT"; then deliver; else ${blocked}; fi`);
  stack.agent.on("advise", "echo In the ledger.");
  const plan = stack.plan({ repo: undefined, tasks: [task("a"), task("b"), task("c", { depends_on: ["b"] })] });

  const documented = [...readFileSync(join(ROOT, "docs/mcp.md"), "utf8").matchAll(/^\| `(\w+)` /gm)].map(
    ([, name]) => name,
  );
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(documented);
  expect((await json("plan_format")).properties).toHaveProperty("tasks");
  expect((await json("preview_plan", { plan: stringify(plan) })).waves).toEqual([["a", "b"], ["c"]]);
  const mistaken = await attempt("submit_run", { plan: { ...plan, paralel: 2 } });
  expect(mistaken).toMatchObject({
    isError: true,
    content: [{ text: expect.stringMatching(/plan\.invalid.*parallel/) }],
  });

  const { id: run, ...submitted } = await json("submit_run", { plan, priority: 1 });
  expect(submitted).toMatchObject({ repo: stack.repo.url, submitted_by: "bot", priority: 1 });
  expect((await rest(run)).tasks[0]).toMatchObject({ id: "b", reason: { code: "agent.blocked" } });
  expect(await text("get_log", { run, task: "b" })).toMatch(/^\[\d+ characters left out\]\n[^]*\n20000\n/);
  expect(await text("get_diff", { run, task: "a" })).toContain("+a");
  expect(await text("get_diff", { run, task: "a", since_round: 1 })).not.toContain("+a");

  await json("pause_run", { run });
  await json("change_run", { run, limits: { idle: "20m" } });
  const { plan: current } = await json("get_plan", { run });
  expect(current.limits).toEqual({ idle: "20m" });
  const amended = await json("amend_plan", { run, plan: { ...current, tasks: [...current.tasks, task("d")] } });
  expect(amended.changes).toBe("Added 1 task: d.");
  await json("skip_task", { run, task: "c" });
  await json("retry_task", { run, task: "b", note: "Use euros.", checks: [{ run: "true", timeout: "1m" }] });
  await json("resume_run", { run });
  expect((await rest(run)).state).toBe("done");
  expect(stack.repo.landed().toSorted()).toEqual(["a", "b", "d"]);
  expect((await json("get_task", { run, task: "b" })).notes).toEqual(["Use euros."]);
  expect((await json("list_runs", { state: "done", since: "2020-01-01" })).items).toMatchObject([{ id: run }]);
  expect((await attempt("cancel_run", { run })).content[0].text).toContain("run.wrong_state");

  const asked = await json("ask", { agent: stack.agent.spec, questions: ["Where are totals?"], timeout: "5m" });
  await rest(asked.run);
  expect((await json("collect", { run: asked.run, wait: "1s" })).answers[0].answer.text).toContain("In the ledger.");
});

test("a preview for a submission refuses what the submission would", async () => {
  const stack = await Stack.start();
  const as = async (role) => connect(stack, (await Caller.at(stack).issue(role, role)).token, role);
  const [reader, submitter] = [await as("viewer"), await as("submitter")];
  const plan = stack.plan({ repo: undefined, tasks: [task("a")] });

  const preview = await reader.json("preview_plan", { plan: { ...plan, repo: stack.repo.url }, agent_time: "1m" });
  expect(await submitter.json("preview_plan", { plan, agent_time: "1m", for_submit: "true" })).toEqual(preview);
  const refused = await reader.attempt("preview_plan", { plan, for_submit: "true" });
  expect(refused).toMatchObject({ isError: true, content: (await reader.attempt("submit_run", { plan })).content });
});
