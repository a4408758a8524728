import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { codesOf, scratchFolder, until } from "../kit/index.ts";
import { TOKENS } from "./mock-model/mock-model.ts";
import { ACCEPT, AGENTS_UNDER_TEST, isReview, moves, startRig } from "./rig.ts";

const HOUR_MS = 3_600_000;

function isAlive(pid: string) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

describe.each(AGENTS_UNDER_TEST)("%s", (name) => {
  test("a 401 parks the run with the fix, long before the CLI would give up", async () => {
    const { model, run } = await startRig(name);
    model.script = () => ({ status: 401 });

    const { state, reason } = await run();

    expect({ state, code: reason?.code }).toEqual({ state: "needs_human", code: "agent.auth" });
    expect(reason!.message).toContain(`Run \`${name}`);
    expect(model.requests.length).toBeLessThan(5);
  });

  test("a 429 holds the agent until the time that the provider names", async () => {
    const { stack, model, submit } = await startRig(name);
    model.script = () => ({ status: 429, waitSeconds: 3600 });
    const submitted = Date.now();

    const { state, task } = await stack.when(await submit(), (run) => run.task.a!.reason?.code.startsWith("agent."));

    expect({ state, code: task.a!.reason!.code }).toEqual({ state: "active", code: "agent.rate_limited" });
    expect(Date.parse(task.a!.reason!.until!)).toBeGreaterThanOrEqual(submitted + HOUR_MS);
    expect(Date.parse(task.a!.reason!.until!)).toBeLessThan(Date.now() + 1.5 * HOUR_MS);
  });

  test("an acceptance in a stream that is cut short is no verdict", async () => {
    const { stack, model, agent, run } = await startRig(name);
    model.script = () => ({ cut: { text: JSON.stringify(ACCEPT.result) } });

    const outcome = await run({ agents: { build: stack.agent.spec, review: agent } });

    expect(outcome.task.a).toMatchObject({ state: "needs_human", reason: { code: "review.no_verdict" } });
    expect(model.requests.some(isReview)).toBe(true);
    expect(stack.repo.landed()).toEqual([]);
  });

  test("a cancel ends the agent and its tools, and keeps its work and what it has spent", async () => {
    const { stack, model, submit } = await startRig(name);
    const pidFile = join(scratchFolder(), "pid");
    model.script = moves({ shell: "echo half > a.txt" }, { shell: `echo $$ > ${pidFile}; exec sleep 600` }, "silence");
    const run = await submit();
    const pid = await until(() => readFileSync(pidFile, { encoding: "utf8", flag: "a+" }).trim());
    await stack.when(run, ({ cost_usd }) => cost_usd);

    await stack.client.cancel(run);
    const outcome = await stack.rest(run);

    expect(outcome.state).toBe("cancelled");
    expect(stack.repo.read("a.txt", outcome.task.a!.work)).toBe("half");
    expect(outcome.task.a!.tokens!.input).toBeGreaterThanOrEqual(TOKENS.input);
    expect(isAlive(pid)).toBe(false);
  });

  test("the cost limit stops it in the middle of its turn", async () => {
    const { stack, model, submit } = await startRig(name);
    model.script = moves({ shell: "echo half > a.txt" }, { shell: "true" }, { shell: "true" }, "silence");

    // The third answer passes it. For opencode, one of the three is its session's title.
    const run = await submit({ limits: { cost_usd: 0.0085 } });
    const outcome = await stack.when(run, ({ state, task }) => state === "needs_human" && task.a!.work);

    expect(outcome.reason!.code).toBe("budget.exhausted");
    await until(async () => stack.repo.read("a.txt", (await stack.look(run)).task.a!.work) === "half");
  });
});

const fromAnthropic = (type: string, message: string) => ({ type: "error", error: { type, message } });
const invalid = (message: string) => ({ status: 400, body: fromAnthropic("invalid_request_error", message) });

const REFUSALS = [
  ["claude", "no credit", "agent.quota", invalid("Your credit balance is too low to access the Anthropic API.")],
  ["claude", "a spending cap", "agent.quota", invalid("You have reached your specified API usage limits.")],
  ["claude", "a disabled organisation", "agent.auth", invalid("This organization has been disabled.")],
  [
    "claude",
    "an overload",
    "agent.rate_limited",
    { status: 529, waitSeconds: 40, body: fromAnthropic("overloaded_error", "Overloaded") },
  ],
  [
    "codex",
    "no credit",
    "agent.quota",
    { status: 429, body: { error: { type: "insufficient_quota", code: "insufficient_quota" } } },
  ],
  ["codex", "an overload", "agent.rate_limited", { status: 503, body: { error: { code: "server_is_overloaded" } } }],
] as const;

test.for(REFUSALS.filter(([name]) => AGENTS_UNDER_TEST.includes(name)))(
  "%s takes %s for %s, and spends no attempt on it",
  async ([name, , code, reply]) => {
    const { stack, model, submit } = await startRig(name);
    model.script = () => reply;
    const run = await submit();

    expect(await until(async () => (await codesOf(stack, run, "build"))[0])).toBe(code);
    expect((await stack.look(run)).task.a!.state).not.toBe("needs_human");
  },
);
