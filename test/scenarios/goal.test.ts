import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { ACCEPT, refine, report, Stack, task } from "../kit/index.ts";

test("the plan agent's mistakes go back to it, and its tasks wait for approval before the target is made", async () => {
  const stack = await Stack.start();
  stack.agent.on(
    "plan",
    `if grep -q 'stor' "$PROMPT" && [ -e "$STAGE/signals/tried" ]; then ${report({ tasks: [task("store")] })}
     else signal tried; ${report({ tasks: [task("store"), task("api", { depends_on: ["stor"] })] })}; fi`,
  );
  stack.agent.on("final_review", ACCEPT);
  const id = await stack.submit({ goal: "Export invoices", approval: "plan" });

  const proposed = await stack.when(id, (run) => run.state === "proposed" && run.tasks.length > 0);
  expect(stack.agent.prompts("plan")[1]).toMatch(/depends_on.*"stor".*"store"/s);
  expect([stack.agent.prompts("build"), stack.repo.git("branch", "--list", "laneway/*")]).toEqual([[], ""]);
  await stack.client.approveRun(id, proposed.digest!);

  expect((await stack.rest(id)).state).toBe("done");
  expect(stack.agent.prompts("final_review")).toEqual([expect.stringMatching(/Export invoices.*\+store/s)]);
});

test("the final review gets three rounds of follow-up tasks, then the run is parked until a person resumes it", async () => {
  const stack = await Stack.start();
  stack.agent.on("plan", `report '{"tasks":[{"id":"t'$LANEWAY_ROUND'","risk":"routine"}]}'`);
  stack.agent.on("final_review", `if [ -e t5.txt ]; then ${ACCEPT}; else ${refine("The totals are missing")}; fi`);

  const run = await stack.run({ goal: "Export invoices" });
  expect([run.reason!.code, stack.repo.landed()]).toEqual(["budget.exhausted", ["t1", "t2", "t3", "t4"]]);
  expect(stack.agent.prompts("plan")[1]).toContain("The totals are missing");

  await stack.client.resume(run.id);
  expect((await stack.rest(run.id)).state).toBe("done");
});

test("a final review that gives no verdict never ends the run", async () => {
  const stack = await Stack.start();
  stack.agent.on("final_review", "echo Looks fine");
  const run = await stack.run({
    goal: "Export invoices",
    final_review: true,
    limits: { attempts: 2 },
    tasks: [task("a")],
  });
  expect([run.state, run.reason!.code, stack.agent.prompts("final_review").length]).toEqual([
    "needs_human",
    "review.no_verdict",
    2,
  ]);
});

test("advice about one commit makes no branch, and a long answer is cut with its true length and digest", async () => {
  const stack = await Stack.start();
  const first = stack.repo.git("rev-parse", "main");
  stack.repo.push("main", { "README.md": "Newer\n" });
  stack.agent.on("advise:short", "cat README.md; echo meddling > README.md");
  stack.agent.on("advise:long", "head -c 30000 /dev/zero | tr '\\0' x");

  const run = await stack.run({ base: first, tasks: ["short", "long"].map((id) => ({ id, mode: "advise" })) });

  expect(run.task.short).toMatchObject({ outcome: "answered", answer: { text: "A sample\n", cut: false } });
  const digest = createHash("sha256").update("x".repeat(30_000)).digest("hex");
  expect(run.task.long!.answer).toEqual({ text: "x".repeat(20_000), length: 30_000, digest, cut: true });
  expect(stack.repo.git("for-each-ref", "--format=%(refname)")).toBe("refs/heads/main");
});
