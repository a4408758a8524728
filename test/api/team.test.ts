import { expect, test } from "vitest";
import { query, report, Stack, task, until } from "../kit/index.ts";
import { Caller } from "./caller.ts";

const routine = (id: string) => task(id, { risk: "routine" });
const daily = (cost_usd: number) => ({ cost_usd, per: "day" });

test("one run's spending stops another's agent, a raise resumes both, and a new day does too", async () => {
  const stack = await Stack.start();
  await stack.start("scheduler");
  const admin = Caller.at(stack);
  const lead = await admin.issue("lead", "admin");
  const [ci, bot] = [await lead.issue("ci", "submitter", { budget: daily(100) }), await lead.issue("bot", "submitter")];
  const submit = async (caller: Caller, id: string) =>
    (await caller.ok("submitRun", { body: stack.plan({ target: `laneway/${id}`, tasks: [routine(id)] }) })).id;
  const parked = (run: string) => stack.when(run, ({ state }) => state === "needs_human");
  const done = (run: string) => stack.when(run, ({ state }) => state === "done");

  stack.agent.on("build", "deliver; signal started; await never");
  const slow = await submit(bot, "slow");
  await stack.agent.signalled("started");
  // The budget comes after the run that it is to bind.
  await admin.ok("setBudget", { token: "lead", body: daily(1) });
  stack.agent.on("build", `deliver; ${report({ status: "changed", cost_usd: 1.25 })}`);
  const costly = await submit(ci, "costly");

  const stopped = await parked(slow);
  expect(stopped.reason).toMatchObject({
    code: "budget.exhausted",
    message: "The budget of lead, $1 a day, is used up.",
    remedy: { type: "raise_budget", budget: "token:lead" },
    action: expect.stringContaining("laneway budget set lead"),
    until: expect.stringMatching(/T00:00:00.000Z$/),
  });
  expect(stack.repo.read("slow.txt", stopped.task.slow!.work)).toBe("slow");
  await parked(costly);
  expect((await ci.ok("listOwnBudgets")).items).toMatchObject([
    { name: "ci", spent_usd: 1.25, remaining_usd: 98.75 },
    { name: "lead", spent_usd: 1.25, remaining_usd: 0 },
  ]);

  stack.agent.on("build", "deliver");
  await admin.ok("setBudget", { token: "lead", body: daily(2) });
  await Promise.all([done(slow), done(costly)]);

  await admin.ok("setBudget", { token: "lead", body: daily(1) });
  const next = await submit(bot, "next");
  expect((await parked(next)).task.next!.state).toBe("pending");
  await query(stack.databaseUrl, "UPDATE spending SET day = day - 1");
  await done(next);
});

test("no token gets round its budget by making, replacing or raising tokens, or with an agent that reports no cost", async () => {
  const stack = await Stack.start({ services: [] });
  const admin = Caller.at(stack);
  const lead = await admin.issue("lead", "admin", { budget: daily(1) });
  const deputy = await lead.issue("deputy", "admin");
  await admin.issue("other", "submitter", { budget: daily(5) });
  const raise = (caller: Caller, token: string) => caller.outcome("setBudget", { token, body: daily(900) });
  const forbidden = "403 budget.forbidden";

  expect([await raise(lead, "lead"), await raise(deputy, "lead"), await raise(lead, "other")]).toEqual(
    Array(3).fill(forbidden),
  );
  expect(await deputy.outcome("removeBudget", { token: "lead" })).toBe(forbidden);
  expect([await raise(lead, "deputy"), await raise(admin, "nobody")]).toEqual(["200", "404 token.not_found"]);
  await deputy.ok("revokeToken", { token: "lead" });
  const body = { name: "lead", role: "admin", budget: daily(900) };
  expect(await deputy.outcome("createToken", { body })).toBe(forbidden);
  expect(await admin.ok("createToken", { body: { ...body, budget: null } })).toMatchObject({ budget: daily(1) });
  expect((await deputy.ok("listOwnBudgets")).items).toMatchObject([{ name: "deputy" }, { name: "lead", cost_usd: 1 }]);

  const plan = stack.plan({ tasks: [task("a")] });
  const unpriced = { ...plan, agents: { build: "codex" } };
  const { id: run } = await deputy.ok("submitRun", { body: plan });
  expect([
    await deputy.outcome("submitRun", { body: unpriced }),
    await admin.outcome("amendPlan", { run, body: unpriced }),
    await deputy.outcome("addWatch", { body: { name: "hourly", every: "1h", plan: unpriced } }),
    await admin.outcome("submitRun", { body: unpriced }),
  ]).toEqual([...Array(3).fill("422 plan.invalid"), "201"]);

  const local = await admin.issue("local", "admin", { pools: ["gpu"] });
  expect((await admin.ok("listBudgets")).items.map(({ name }) => name)).toEqual(["deputy", "lead", "other"]);
  expect([(await local.ok("listBudgets")).items, await raise(local, "other")]).toEqual([[], "404 token.not_found"]);
  await admin.ok("removeBudget", { token: "lead" });
  expect((await deputy.ok("listOwnBudgets")).items).toMatchObject([{ name: "deputy" }]);
});

test("a token cannot lift its budget through a new token with its maker's name", async () => {
  const lead = await Caller.at(await Stack.start({ services: [] })).issue("lead", "admin");
  const ci = await lead.issue("ci", "admin", { budget: daily(1) });
  await ci.ok("revokeToken", { token: "lead" });
  const namesake = await ci.issue("lead", "admin");
  expect(await namesake.outcome("removeBudget", { token: "ci" })).toBe("403 budget.forbidden");
});

test("a plan and a critical task are approved only by someone else, and the audit says by whom", async () => {
  const stack = await Stack.start({ env: { LANEWAY_APPROVERS: "others" } });
  const admin = Caller.at(stack);
  const [author, colleague] = [await admin.issue("author", "admin"), await admin.issue("colleague", "submitter")];
  const grandchild = await (await author.issue("child", "admin")).issue("grandchild", "submitter");
  const plan = stack.plan({ approval: "required", tasks: [task("a", { risk: "critical" })] });
  const { id: run } = await author.ok("submitRun", { body: plan });
  await admin.ok("revokeToken", { token: "author" });
  const replaced = await admin.issue("author", "submitter");
  const approveByEach = async (route: "approveRun" | "approveTask", body: object) => {
    const outcomes = [];
    for (const caller of [replaced, grandchild, colleague])
      outcomes.push(await caller.outcome(route, { run, task: "a", body }));
    expect(outcomes).toEqual(["403 approval.own", "403 approval.own", "200"]);
  };

  const { digest } = await stack.when(run, (outcome) => outcome.digest);
  await approveByEach("approveRun", { digest });
  const commit = (await stack.when(run, ({ task: { a } }) => a!.state === "needs_human")).task.a!.work;
  await approveByEach("approveTask", { commit });
  await until(async () => (await stack.look(run)).state === "done");

  // As when the run has been pruned.
  await query(stack.databaseUrl, "DELETE FROM runs");
  const acts = async (filter: object, caller = admin) =>
    (await caller.ok("listActs", { query: { ...filter } })).items.map(({ actor, type, message }) => [
      actor,
      type,
      message,
    ]);
  expect(await acts({ run })).toEqual([
    ["colleague", "task.approved", commit],
    ["colleague", "run.approved", digest],
    ["author", "run.submitted", null],
  ]);
  expect(await acts({ actor: "author", type: "token.created,run.approved" })).toEqual([
    ["author", "token.created", "child, admin"],
  ]);
  const { next } = await admin.ok("listActs", { query: { repo: plan.repo, limit: 2 } });
  expect(await acts({ repo: plan.repo, cursor: next })).toEqual([["author", "run.submitted", null]]);
  expect([await acts({ since: "2999-01-01" }), await acts({ before: "2000-01-01" })]).toEqual([[], []]);
  expect(await acts({}, await admin.issue("ours", "admin", { repos: [plan.repo] }))).toEqual(await acts({ run }));
  expect(await acts({}, await admin.issue("theirs", "admin", { repos: [`${stack.dir}/other.git`] }))).toEqual([]);
});
