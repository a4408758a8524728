import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ACCEPT, git, refine, Stack, TARGET, task } from "../kit/index.ts";

const parentsOf = ({ repo }: Stack, commit: string | null) => repo.git("log", "-1", "--format=%P", commit!).split(" ");

/** Submits the plan, and has a person push to main while task a is being built. */
async function whileBaseMoves(stack: Stack, files: Record<string, string>, plan: object) {
  stack.agent.on("build:a", "signal started; await go; deliver");
  const run = await stack.submit({ tasks: [task("a")], ...plan });
  await stack.agent.signalled("started");
  const pushed = stack.repo.push("main", files);
  stack.agent.signal("go");
  return { run, pushed };
}

test("at the end, a base that has moved lands as a reviewed merge, which no agent builds", async () => {
  const stack = await Stack.start();
  stack.agent.on("final_review", ACCEPT);
  // A task could not add this link, but base has.
  symlinkSync("/etc/hosts", join(stack.repo.clone, "hosts"));
  const { run, pushed } = await whileBaseMoves(stack, { "news.txt": "news\n" }, { sync: "end", final_review: true });

  const { state, head, task: tasks } = await stack.rest(run);
  expect({ state, head }).toEqual({ state: "done", head: tasks["sync-1"]!.commit });
  expect(parentsOf(stack, head)).toEqual([tasks.a!.commit, pushed]);
  expect(stack.repo.files()).toEqual(["README.md", "a.txt", "hosts", "news.txt"]);
  expect(stack.repo.git("rev-parse", "main")).toBe(pushed);
  expect(stack.agent.prompts("build:sync-1")).toEqual([]);
  expect(stack.agent.prompts("review:sync-1")).toEqual([expect.stringContaining("+news")]);
  const [whole] = stack.agent.prompts("final_review");
  expect(whole).toContain("+++ b/a.txt");
  expect(whole).not.toContain("news.txt");
  expect(stack.repo.laneRefs()).toEqual([]);
});

test("a conflict with base goes to the builder, and neither markers nor a refused merge land", async () => {
  const stack = await Stack.start();
  stack.agent.on("build:sync-1", `[ $LANEWAY_ROUND = 1 ] || echo "both $LANEWAY_ROUND" > a.txt`);
  stack.agent.on("review:sync-1", `if [ $LANEWAY_ROUND = 2 ]; then ${refine("Keep theirs too.")}; else ${ACCEPT}; fi`);
  const { run, pushed } = await whileBaseMoves(stack, { "a.txt": "theirs\n" }, { sync: "end" });

  const { state, head, task: tasks } = await stack.rest(run);
  expect(state).toBe("done");
  expect(parentsOf(stack, head)).toEqual([tasks.a!.commit, pushed]);
  expect(stack.repo.read("a.txt")).toBe("both 3");
  expect(stack.agent.prompts("build:sync-1")).toEqual([
    expect.stringContaining("Merge conflict in a.txt"),
    expect.stringContaining("Conflict markers are left in a.txt"),
    expect.stringContaining("Keep theirs too."),
  ]);
});

test("a merge that leaves out what base has done to a protected path waits for a person", async () => {
  const stack = await Stack.start();
  stack.agent.on("build:sync-1", "echo both > a.txt; rm ci.yml");
  const files = { "a.txt": "theirs\n", "ci.yml": "stricter\n" };
  const { run } = await whileBaseMoves(stack, files, { sync: "end", protect: ["ci.yml"] });
  expect((await stack.rest(run)).task["sync-1"]!.reason).toMatchObject({ code: "approval.required" });
});

test("a merge that fails the checks never lands, and skipping it lets the run end", async () => {
  const stack = await Stack.start();
  stack.agent.on("build:sync-1", "true");
  const { run } = await whileBaseMoves(stack, { broken: "" }, { sync: "end", checks: ["test ! -e broken"] });
  expect((await stack.rest(run)).task["sync-1"]).toMatchObject({
    state: "needs_human",
    reason: { code: "check.failed" },
  });

  await stack.client.skip(run, "sync-1");
  expect(await stack.rest(run)).toMatchObject({ state: "done", progress: { total: 2 } });
  expect(stack.repo.landed()).toEqual(["a"]);
});

test("with an interval, later tasks start from the merged base, and a base that stands still adds no task", async () => {
  const stack = await Stack.start();
  stack.agent.on("build:b", "cat news.txt > b.txt");
  const tasks = [task("a", { risk: "routine" }), task("b", { risk: "routine", depends_on: ["a"] })];
  const { run } = await whileBaseMoves(stack, { "news.txt": "news\n" }, { sync: "1ms", tasks });

  expect((await stack.rest(run)).state).toBe("done");
  expect(stack.repo.landed()).toEqual(["a", "sync-1", "b"]);
  expect(stack.repo.read("b.txt")).toBe("news");
});

test("a person may ask for a sync, which stays a merge when the target moves under it", async () => {
  const stack = await Stack.start();
  stack.agent.on("build:a", "signal started; await go; deliver");
  stack.agent.on("review:sync-1", `signal reviewing; await moved; ${ACCEPT}`);
  const run = await stack.submit({ tasks: [task("a", { risk: "routine" })] });
  await stack.agent.signalled("started");
  const pushed = stack.repo.push("main", { "news.txt": "news\n" });
  await stack.client.sync(run);
  expect((await stack.client.sync(run)).progress.total).toBe(2);
  stack.agent.signal("go");
  await stack.agent.signalled("reviewing");
  const byHand = stack.repo.push(TARGET, { "hand.txt": "" });
  stack.agent.signal("moved");

  const { head } = await stack.rest(run);
  expect(parentsOf(stack, head)).toEqual([byHand, pushed]);
  expect(stack.repo.files()).toEqual(["README.md", "a.txt", "hand.txt", "news.txt"]);
  await expect(stack.client.sync(run)).rejects.toMatchObject({ code: "run.wrong_state" });
});

test("a sync with nothing to merge asks no agent, one that changes no file is still recorded, and a scope binds it", async () => {
  const stack = await Stack.start();
  const plan = { tasks: [{ id: "merge", mode: "sync", risk: "routine" }] };
  expect((await stack.run(plan)).task.merge).toMatchObject({ outcome: "unchanged" });

  // Without work of its own, the target would simply be brought up to date.
  stack.repo.push(TARGET, { "ours.txt": "" });
  const pushed = stack.repo.push("main", {});
  expect((await stack.run(plan)).task.merge).toMatchObject({ outcome: "landed" });
  expect(git(stack.repo.url, "rev-parse", `${TARGET}^2`)).toBe(pushed);
  expect([...stack.agent.prompts("build"), ...stack.agent.prompts("review")]).toEqual([]);

  stack.repo.push("main", { "news.txt": "" });
  const narrow = await stack.run({ limits: { refine_rounds: 0 }, tasks: [{ ...plan.tasks[0], scope: ["docs"] }] });
  expect(narrow.task.merge!.reason).toMatchObject({ code: "scope.violation" });
});

test("a merge in conflict whose first push fails still goes to the builder", async () => {
  const stack = await Stack.start();
  stack.repo.git("branch", TARGET, "main");
  stack.repo.push(TARGET, { "a.txt": "ours\n" });
  stack.repo.push("main", { "a.txt": "theirs\n" });
  stack.agent.on("build:merge", "echo both > a.txt");
  stack.repo.hook(
    "pre-receive",
    "read -r old new ref; ! git rev-parse --quiet --verify $new^2 >/dev/null || kill $PPID",
  );
  const run = await stack.run({ limits: { deferrals: 0 }, tasks: [{ id: "merge", mode: "sync", risk: "routine" }] });
  expect(run.task.merge!.reason).toMatchObject({ code: "git.failed" });

  stack.repo.hook("pre-receive", null);
  await stack.client.retry(run.id, "merge");
  expect((await stack.rest(run.id)).state).toBe("done");
  expect(stack.repo.read("a.txt")).toBe("both");
});

test("the reviewer of a merge is shown apart what the builder added to it or dropped from it", async () => {
  const stack = await Stack.start();
  stack.agent.on("build:sync-1", "echo both > a.txt; rm fix.txt; echo mine > extra.txt");
  const files = { "a.txt": "theirs\n", "fix.txt": "a fix\n", "news.txt": "news\n" };
  const { run } = await whileBaseMoves(stack, files, { sync: "end" });

  await stack.rest(run);
  const [prompt = ""] = stack.agent.prompts("review:sync-1");
  const [, edits = ""] = /What the builder changed after git's merge([^]*?)\n#+ /.exec(prompt) ?? [];
  expect(edits).toContain("-a fix");
  expect(edits).toContain("+mine");
  expect(edits).not.toContain("news.txt");
});
