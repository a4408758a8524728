import { expect, test } from "vitest";
import { report, Stack, TARGET, task } from "../kit/index.ts";

/** A target with a commit of its own. One that base already holds would be brought up to date first. */
function startTarget({ repo }: Stack) {
  repo.git("branch", TARGET, "main");
  repo.push(TARGET, { "README.md": "Edited on the target.\n" });
}

test("only evidence from base keeps a suspected task from running, and any doubt lets it run", async () => {
  const stack = await Stack.start();
  startTarget(stack);
  const base = stack.repo.push("main", { "fix.txt": "" });
  stack.agent.on(
    "triage:fixed",
    `test -e fix.txt || exit 1; touch stray; ${report({ verdict: "fixed", evidence: "See fix.txt." })}`,
  );
  stack.agent.on("triage:bare", report({ verdict: "fixed", evidence: " " }));
  stack.agent.on("triage:crash", "exit 3");
  stack.agent.on("triage:look", report({ verdict: "open", summary: "Still there." }));
  const suspect = { suspect: "A merged change claims it.", risk: "routine" };
  const tasks = [
    ...["fixed", "bare", "crash"].map((id) => task(id, suspect)),
    task("look", { ...suspect, mode: "triage" }),
    { id: "whole", mode: "split", depends_on: ["fixed", "bare"] },
  ];

  expect((await stack.run({ tasks })).task).toMatchObject({
    fixed: {
      outcome: "unchanged",
      parent: "whole",
      triage: { verdict: "fixed", evidence: "See fix.txt.", commit: base },
    },
    bare: { outcome: "landed", triage: { verdict: "open" } },
    crash: { outcome: "landed", triage: { verdict: "open" } },
    look: { outcome: "answered", summary: "Still there." },
    whole: { outcome: "split" },
  });
  expect(stack.repo.files()).toEqual(["README.md", "bare.txt", "crash.txt"]);
  expect(stack.agent.prompts("triage:fixed")).toEqual([expect.stringContaining("A merged change claims it.")]);
});

test("a task that is fixed on base still runs when others need that on a target that lacks it", async () => {
  const stack = await Stack.start();
  startTarget(stack);
  stack.repo.push("main", { "fix.txt": "" });
  stack.agent.on("triage", report({ verdict: "fixed", evidence: "See fix.txt." }));
  const tasks = [task("fix", { suspect: "A merged change claims it." }), task("use", { depends_on: ["fix"] })];

  await stack.run({ tasks });
  expect(stack.repo.landed()).toEqual(["fix", "use"]);
  const { task: upToDate } = await stack.run({ target: "laneway/fresh", tasks });
  expect([upToDate.fix!.outcome, stack.repo.landed("laneway/fresh")]).toEqual(["unchanged", ["use"]]);
});

test("a run that needs a forge and has none is parked before any agent starts", async () => {
  const stack = await Stack.start();
  const { state, reason } = await stack.run({ pull_request: true, tasks: [task("a")] });
  expect({ state, code: reason?.code }).toEqual({ state: "needs_human", code: "forge.unconfigured" });
  expect(stack.agent.prompts("build")).toEqual([]);
});
