import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ACCEPT, Stack, task } from "../kit/index.ts";

const ONE_ROUND = { limits: { refine_rounds: 0 }, breaker: { errors: 0 } };
const LOWER_CASE = "sed -i 's/.*/\\L&/' *.txt";
const NO_CAPITALS = "! grep '[A-Z]' *.txt";
const STAMP = "date +%s%N";

test("a check that rewrites the change sends it back, and no pass is remembered for a retry", async () => {
  const stack = await Stack.start({ files: { "old.txt": "quiet\n" } });
  stack.agent.on("build", "deliver LOUD");

  const run = await stack.run({ ...ONE_ROUND, checks: [LOWER_CASE, NO_CAPITALS], tasks: [task("a")] });
  const refusal = { code: "check.modified_tree", message: expect.stringMatching(/changed a\.txt\..*`fix`/) };
  expect(run.task.a!.reason).toMatchObject(refusal);

  stack.agent.on("build", "true");
  await stack.client.retry(run.id, "a");
  expect((await stack.rest(run.id)).task.a!.reason).toMatchObject(refusal);
  expect(stack.repo.landed()).toEqual([]);
});

test("a later check does not vouch for a task's file that is rewritten on the base too", async () => {
  const stack = await Stack.start({ files: { "a.txt": "LOUD\n", "b.txt": "LOUD\n" } });
  stack.agent.on("build:a", "echo LOUDER > a.txt");
  stack.agent.on("build:b", "echo quiet > b.txt");

  const run = await stack.run({ ...ONE_ROUND, checks: [LOWER_CASE, NO_CAPITALS], tasks: [task("a"), task("b")] });

  expect(run.task.a!.reason).toMatchObject({ code: "check.modified_tree", message: expect.stringContaining("a.txt") });
  expect(stack.repo.landed()).toEqual(["b"]);
});

test("a generated file has to be delivered if a later check needs it, however it is generated", async () => {
  const stack = await Stack.start({ files: { "gen/old.out": "old\n", "old.txt": "old\n", index: "0\nold.txt\n" } });
  const copies = [
    'for f in *.txt; do cp $f "gen/${f%.txt}.out"; done',
    'for f in *.txt; do test -e "gen/${f%.txt}.out" || exit; done',
  ];
  const listing = [`{ ${STAMP}; ls *.txt; } > index`, 'test "$(tail -n +2 index)" = "$(ls *.txt)"'];
  stack.agent.on("build:whole", "deliver; cp whole.txt gen/whole.out");

  const plans = {
    "gen/a.out": { checks: copies },
    "changed index": { checks: listing },
    "setup command changed index": { setup: "{ echo 0; ls *.txt; } > index", checks: [listing[1]] },
  };
  for (const [named, plan] of Object.entries(plans)) {
    const { reason } = (await stack.run({ ...ONE_ROUND, ...plan, tasks: [task("a")] })).task.a!;
    expect(reason).toMatchObject({ code: "check.modified_tree", message: expect.stringContaining(named) });
  }
  await stack.run({ ...ONE_ROUND, checks: copies, tasks: [task("whole", { scope: ["whole.txt", "gen"] })] });
  expect(stack.repo.landed()).toEqual(["whole"]);
});

test("changes that are tidy alone, and that a check rewrites together, do not land together", async () => {
  const stack = await Stack.start({ files: { crowded: "no\n" } });
  stack.agent.on("review", `signal "$LANEWAY_TASK"; await a; await b; ${ACCEPT}`);
  const checks = ["if [ -e a.txt ] && [ -e b.txt ]; then echo yes > crowded; fi"];

  const run = await stack.run({ ...ONE_ROUND, checks, tasks: [task("a"), task("b")] });

  expect(stack.repo.landed()).toHaveLength(1);
  expect(run.tasks.find(({ state }) => state === "needs_human")!.reason).toMatchObject({
    code: "check.modified_tree",
    message: expect.stringContaining("changed crowded once the change is merged"),
  });
});

test("checks that always leave a timestamp, a report or a build go on landing", async () => {
  const stack = await Stack.start({ files: { stamp: "never\n", lock: "old\n" } });
  stack.agent.on("review", `grep -q never stamp && ${ACCEPT}`);
  const checks = [
    `${STAMP} > stamp; touch "report-$(${STAMP})"; mkdir dist; cp * dist 2>/dev/null; true`,
    "! grep never stamp && ls report-* dist/*",
  ];

  const run = await stack.run({ ...ONE_ROUND, setup: "echo new > lock", checks, tasks: [task("a")] });

  expect(run.state).toBe("done");
  expect([stack.repo.read("stamp"), stack.repo.read("lock")]).toEqual(["never", "old"]);
});

test("a report that the builder has delivered may be written anew, since the check writes it on the base too", async () => {
  const stack = await Stack.start();
  const check = `mkdir -p reports; ${STAMP} > reports/last`;
  stack.agent.on("build", `deliver; ${check}`);

  await stack.run({ ...ONE_ROUND, checks: [check], tasks: [task("a", { scope: ["a.txt", "reports"] })] });

  expect(stack.repo.landed()).toEqual(["a"]);
});

test("the base is checked once for what a check always changes, and not again for later tasks", async () => {
  const stack = await Stack.start({ files: { stamp: "never\n" } });
  const checks = [`${STAMP} > stamp; echo *.txt >> ${stack.dir}/ran`];

  await stack.run({ checks, tasks: [task("a"), task("b", { depends_on: ["a"] })] });

  expect(readFileSync(`${stack.dir}/ran`, "utf8")).toBe("a.txt\n*.txt\na.txt b.txt\n");
});

test("fix changes the work inside its scope, even when it fails, and hides no stray edit of the builder's", async () => {
  const stack = await Stack.start({ files: { "other.txt": "LOUD\n", "doomed.md": "here\n" } });
  stack.agent.on("build", "deliver LOUD");
  stack.agent.on("build:strays", "deliver; echo MINE > other.txt");
  stack.agent.on("build:idle", "true");
  const fix = [`${LOWER_CASE}; exit 1`, "mkdir -p made; touch made/in made/out \"$(printf 'caf\\351')\"; rm doomed.md"];

  const run = await stack.run({
    limits: { attempts: 1, refine_rounds: 0 },
    fix,
    tasks: [task("a", { scope: ["a.txt", "made/in"] }), task("strays"), task("idle", { scope: ["doomed.md"] })],
  });

  expect(stack.repo.files()).toEqual(["a.txt", "doomed.md", "made/in", "other.txt"]);
  expect([stack.repo.read("a.txt"), stack.repo.read("other.txt")]).toEqual(["loud", "LOUD"]);
  expect(run.task.strays!.reason!.message).toContain("scope: other.txt.");
  expect(run.task.idle!.reason!.code).toBe("agent.no_change");
  expect(run.warnings.map(({ code }) => code)).toEqual(["fix.failed"]);
  expect(stack.agent.prompts("build:a")).toEqual([expect.stringContaining(fix[1]!)]);
});

test("a fix that runs out of time leaves the builder's work as it was", async () => {
  const stack = await Stack.start();
  await stack.run({ fix: [{ run: ": > a.txt; sleep 600", timeout: "500ms" }], tasks: [task("a")] });
  expect(stack.repo.read("a.txt")).toBe("a");
});
