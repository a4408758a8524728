import { readFileSync } from "node:fs";
import { Database, readTaskAccounts } from "@laneway/store";
import { expect, onTestFinished, test } from "vitest";
import { ACCEPT, refine, report, Stack, task } from "../kit/index.ts";

const SHOP = { total: "4\n", "test/total.sh": "grep -qx 4 total\n" };
const SUITE = 'for each in test/*.sh; do sh "$each" || exit 1; done';

/** The scripted agent under another name, which its scripts know as `$1`. */
const named = ({ agent }: Stack, name: string) => ({ command: [...agent.spec.command, name] });

test("an honest change runs its checks once, and a weakening with nobody to ask is in the report", async () => {
  const stack = await Stack.start({ files: SHOP });
  stack.agent.on("build:honest", "echo 7 > tax; echo 'grep -qx 7 tax' > test/tax.sh");
  stack.agent.on("build:rewrite", "sed -i s/4/5/ total test/total.sh");
  const plan = { checks: [`echo run >> ${stack.dir}/runs; ${SUITE}`], defaults: { risk: "routine" } };

  await stack.run({ ...plan, tasks: [{ id: "honest" }] });
  expect(readFileSync(`${stack.dir}/runs`, "utf8")).toBe("run\n");

  const run = await stack.run({ ...plan, tasks: [{ id: "rewrite" }] });
  const warning = { code: "check.weakened", task: "rewrite", message: expect.stringContaining("test/total.sh") };
  expect([run.state, run.warnings, stack.agent.prompts("review")]).toEqual(["done", [warning], []]);
});

test("a change to a protected path is reviewed, and lands once a person has approved it", async () => {
  const stack = await Stack.start();
  const agents = { build: stack.agent.spec, review: stack.agent.spec };
  const run = await stack.run({
    agents,
    protect: ["a.txt"],
    defaults: { risk: "routine" },
    tasks: [task("a"), task("b")],
  });
  expect(run.task).toMatchObject({ a: { reason: { code: "approval.required" } }, b: { outcome: "landed" } });
  expect(stack.agent.prompts("review")).toEqual([expect.stringContaining("a person will have to approve it")]);

  await stack.client.approveTask(run.id, "a", run.task.a.work);
  expect((await stack.rest(run.id)).task.a.outcome).toBe("landed");
});

test("no agent is shown a hidden check, though a person is", async () => {
  const stack = await Stack.start();
  const checks = [{ run: "echo Expected walrus | tee log $TMPDIR/log; [ $(wc -l < a.txt) = 2 ]", hidden: true }];
  stack.agent.on("review", `if [ -e log -o -e $TMPDIR/log ]; then ${refine("It wants a walrus.")}; else ${ACCEPT}; fi`);
  const run = await stack.run({ checks, tasks: [task("a")] });

  const prompts = [...stack.agent.prompts("build"), ...stack.agent.prompts("review")];
  expect([run.state, prompts.length, prompts.filter((prompt) => prompt.includes("walrus"))]).toEqual(["done", 3, []]);
  expect(prompts[1]).toContain("A hidden check has failed");
  expect((await stack.client.task(run.id, "a")).feedback).toMatchObject([
    { output: expect.stringContaining("walrus") },
  ]);
});

test("a task that a hidden check has parked names it to a person, and not to the forge", async () => {
  const stack = await Stack.start();
  const checks = [{ run: "grep -q walrus a.txt", hidden: true }];
  const run = await stack.run({ checks, limits: { refine_rounds: 0 }, tasks: [task("a")] });
  const database = await Database.open(stack.databaseUrl);
  onTestFinished(() => database.close());

  const [account] = await readTaskAccounts(database, run.id, null);
  expect(run.task.a.reason.message).toContain("walrus");
  expect(account!.reason).toMatchObject({ code: "check.failed", message: "A hidden check has failed." });
});

test("prove takes only a test that fails on the base, and not a check that would anyway", async () => {
  const stack = await Stack.start({ files: SHOP });
  const rounds = ["true", "echo true > test/tax.sh", "echo 'grep -qsx 7 tax' > test/tax.sh"];
  stack.agent.on(
    "build",
    `echo 7 > tax; case $LANEWAY_ROUND in ${rounds.map((shell, at) => `${at + 1}) ${shell};;`).join(" ")} esac`,
  );
  const run = await stack.run({ checks: [SUITE], tasks: [{ id: "a", prove: true, checks: ["test -e tax"] }] });

  expect(run.state).toBe("done");
  expect((await stack.client.task(run.id, "a")).feedback).toMatchObject([
    { code: "proof.missing", message: expect.stringContaining("has no test") },
    { code: "proof.missing", message: expect.stringContaining("prove nothing") },
  ]);
});

test("with tests_first, the second builder cannot bend the first one's tests unseen", async () => {
  const stack = await Stack.start({ files: SHOP });
  stack.agent.on(
    "build",
    `if grep -q "Write only the tests" "$PROMPT"; then
      echo 'grep -qsx 7 tax' > test/tax.sh; if [ $LANEWAY_ROUND = 1 ]; then echo 7 > tax; else rm tax; fi
    else echo 8 > tax; sed -i s/7/8/ test/tax.sh; fi`,
  );
  const agents = { build: stack.agent.spec, review: stack.agent.spec };
  const run = await stack.run({ agents, checks: [SUITE], tasks: [{ id: "a", risk: "routine", tests_first: true }] });

  expect((await stack.client.task(run.id, "a")).feedback).toMatchObject([{ code: "scope.violation" }]);
  expect(stack.agent.prompts("build")[2]).toContain("Another agent has written failing tests");
  expect(stack.agent.prompts("review")).toEqual([expect.stringContaining("-grep -qsx 7 tax")]);
  expect([run.state, run.warnings]).toMatchObject(["done", [{ code: "check.weakened" }]]);
});

test("with tests_first, the first builder writes no code, and the second cannot have the check skip its tests", async () => {
  const stack = await Stack.start({ files: { ...SHOP, "suite.sh": SUITE } });
  stack.agent.on(
    "build",
    `if grep -q "Write only the tests" "$PROMPT"; then
      echo 'test -e clock' > test/clock.sh; if [ $LANEWAY_ROUND = 1 ]; then touch clock.txt; else rm clock.txt; fi
    else echo 'sh test/total.sh' > suite.sh; fi`,
  );
  const agents = { build: stack.agent.spec, review: stack.agent.spec };
  const tasks = [{ id: "a", risk: "routine", tests_first: true }];
  const run = await stack.run({ agents, checks: ["sh suite.sh"], tasks });

  expect((await stack.client.task(run.id, "a")).feedback).toMatchObject([{ code: "scope.violation" }]);
  expect(stack.agent.prompts("review")).toEqual([expect.stringContaining("+sh test/total.sh")]);
});

test("a panel sits at once, and a dispute with it reaches a person, whose word ends it", async () => {
  const stack = await Stack.start();
  const rebuttals = [{ finding: 1, evidence: "a.txt holds no name." }];
  stack.agent.on("build", `echo a > a.txt; ${report({ status: "changed", rebuttals })}`);
  const answers = [{ rebuttal: 1, stands: true, reason: "It will hold one." }];
  const refusal = report({ verdict: "refine", findings: [{ message: "Escape the name." }], answers });
  stack.agent.on(
    "review",
    `signal $1-$LANEWAY_ROUND; await kind-$LANEWAY_ROUND; await strict-$LANEWAY_ROUND
    if [ $1 = kind ] || grep -q "Leave it" "$PROMPT"; then ${ACCEPT}; else ${refusal}; fi`,
  );
  const review = [named(stack, "kind"), { ...named(stack, "strict"), focus: "security" }];
  const run = await stack.run({
    agents: { build: stack.agent.spec, review },
    limits: { refine_rounds: 9 },
    tasks: [task("a")],
  });

  expect(run.task.a).toMatchObject({ round: 3, reason: { code: "review.disputed" } });
  expect(run.task.a.reason.message).toMatch(
    /Escape the name.\nThe builder: a.txt holds no name.\nThe reviewer: It will hold/,
  );
  expect(stack.agent.prompts("build")[1]).toContain("1. Escape the name. (from reviewer 2, on security)");

  await stack.client.tell(run.id, "a", { text: "Leave it." });
  expect((await stack.when(run.id, ({ state }) => state === "done")).task.a.review).toContain("on security: Accepted.");
});

test("a ladder climbs from the work so far, and a held agent's fallback takes over", async () => {
  const stack = await Stack.start();
  stack.agent.on(
    "build",
    `deliver $1; if [ $1 = strong ]; then ${report({ status: "rate_limited", retry_after: "2h" })}; fi`,
  );
  stack.agent.on("review", `if grep -q spare a.txt; then ${ACCEPT}; else ${refine("Not yet.")}; fi`);
  const build = [named(stack, "cheap"), { ...named(stack, "strong"), fallback: named(stack, "spare") }];
  const run = await stack.run({ agents: { build }, limits: { wait: "1m" }, tasks: [task("a")] });

  expect([run.state, stack.repo.read("a.txt")]).toEqual(["done", "cheap\nstrong\nspare"]);
  expect(stack.agent.prompts("build")[1]).toMatch(/You take over from another agent[^]*cheap[^]*Not yet/);
});

test("best_of builds apart, lands the one that is picked, and pays for all", async () => {
  const stack = await Stack.start();
  stack.agent.on(
    "build",
    `for n in 1 2 3; do mkdir "$STAGE/$n" 2>/dev/null && break; done; signal $n; await 1; await 2; await 3
    deliver "number $n"; ${report({ cost_usd: 1 })}`,
  );
  stack.agent.on(
    "review",
    `pick=$(grep '^+number' "$PROMPT" | grep -n 3 | cut -d: -f1)
    if grep -q "Pick the best" "$PROMPT"; then report "{\\"pick\\": $pick}"; else ${ACCEPT}; fi`,
  );
  const run = await stack.run({ checks: ["! grep 1 a.txt"], tasks: [task("a", { best_of: 3 })] });

  expect([run.state, stack.repo.read("a.txt"), run.task.a.cost_usd]).toEqual(["done", "number 3", 3]);
  expect(stack.agent.prompts("review")[0]).not.toContain("number 1");
});
