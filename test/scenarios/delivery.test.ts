import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ACCEPT, git, refine, report, Stack, TARGET, task } from "../kit/index.ts";

test("delivers the files on disk, whatever the agent did with git", async () => {
  const stack = await Stack.start();
  const commit = "git add -A && git commit -qm work";
  const habits = {
    uncommitted: "deliver",
    committed: `deliver && ${commit}`,
    detached: `git checkout -q --detach && deliver && ${commit}`,
    stashed: "deliver hidden && git stash -qu && deliver",
    rebasing: `deliver && ${commit} && ! git rebase --exec false HEAD~ && test -d .git/rebase-merge`,
    gitless: "deliver && rm -rf .git",
    locked: "deliver && touch .git/index.lock",
  };
  for (const [id, shell] of Object.entries(habits)) stack.agent.on(`build:${id}`, shell);

  const ids = Object.keys(habits);
  const run = await stack.run({ limits: { attempts: 1 }, tasks: ids.map((id) => task(id, { risk: "routine" })) });

  expect(run.state).toBe("done");
  expect(ids.map((id) => stack.repo.read(`${id}.txt`))).toEqual(ids);
  expect(stack.repo.git("rev-list", "--count", `main..${TARGET}`)).toBe(String(ids.length));
});

test("no change is no success, unless evidence, the checks and the reviewer all bear it out", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", report({ status: "unchanged", evidence: "README.md says so already" }));
  stack.agent.on("build:silent", "true");
  stack.agent.on("build:boastful", report({ status: "changed", summary: "All done" }));
  stack.agent.on("build:bare", report({ status: "unchanged" }));
  stack.agent.on("review:doubted", refine("It does not say so"));

  const run = await stack.run({
    limits: { attempts: 1, refine_rounds: 0 },
    tasks: [
      ...["silent", "boastful", "bare", "proven"].map((id) => task(id)),
      task("red", { checks: ["false"] }),
      task("doubted", { risk: "routine" }),
    ],
  });

  expect(Object.fromEntries(run.tasks.map(({ id, outcome, reason }) => [id, outcome ?? reason?.code]))).toEqual({
    silent: "agent.no_change",
    boastful: "agent.no_change",
    bare: "agent.no_change",
    proven: "unchanged",
    red: "check.failed",
    doubted: "review.rejected",
  });
  expect(stack.agent.prompts("review:proven")[0]).toContain("README.md says so already");
  expect(stack.repo.landed()).toEqual([]);
});

test("a round that changes nothing keeps the earlier work, and the same finding twice parks the task", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", '[ "$LANEWAY_ROUND" != 1 ] || deliver');
  stack.agent.on("review:relents", `if [ "$LANEWAY_ROUND" = 1 ]; then ${refine("Are you sure?")}; else ${ACCEPT}; fi`);
  stack.agent.on("review:insists", refine("Name the currency"));

  const run = await stack.run({ limits: { refine_rounds: 9 }, tasks: [task("relents"), task("insists")] });

  expect(run.task.relents).toMatchObject({ outcome: "landed", round: 2 });
  expect(stack.repo.read("relents.txt")).toBe("relents");
  expect(run.task.insists).toMatchObject({ state: "needs_human", round: 2, reason: { code: "review.rejected" } });
  expect(stack.repo.read("insists.txt", run.task.insists!.work)).toBe("insists");
});

test("a file that the agent comes to ignore is left out, though an earlier save held it", async () => {
  const stack = await Stack.start({ files: { ".gitignore": "*.lock\n", "tracked.lock": "forced in\n" } });
  stack.agent.on(
    "build",
    `deliver; if [ "$LANEWAY_ROUND" = 1 ]; then touch out.log; else echo '*.log' >> .gitignore; fi`,
  );

  const run = await stack.run({ tasks: [task("a", { scope: ["a.txt", ".gitignore"] })] });

  expect(run.task.a).toMatchObject({ outcome: "landed", round: 2 });
  expect(stack.repo.files()).toEqual([".gitignore", "a.txt", "tracked.lock"]);
});

test("hooks, signing and editors never stall git, and none of Laneway's files is committed", async () => {
  const files = { "CLAUDE.md": "Ours\n", "AGENTS.md": "Ours too\n" };
  const stack = await Stack.start({ files });
  const { clone } = stack.repo;
  const [trap, sprung, hooks] = [join(stack.dir, "trap"), join(stack.dir, "sprung"), join(stack.dir, "hooks")];
  writeFileSync(trap, `#!/bin/sh\necho "$0" >> ${sprung}\nexit 1\n`, { mode: 0o755 });
  mkdirSync(hooks);
  const names = "pre-commit commit-msg post-checkout pre-push pre-receive update post-receive reference-transaction";
  for (const name of names.split(" ")) symlinkSync(trap, join(hooks, name));
  const config = `[core]\nhooksPath=${hooks}\neditor=${trap}\npager=${trap}\nfsmonitor=${trap}
[commit]\ngpgSign=true\n[push]\ngpgSign=true\n[gpg]\nprogram=${trap}\n`;
  for (const file of [join(stack.dir, "user/.gitconfig"), join(clone, ".git/config")])
    writeFileSync(file, config, { flag: "a" });
  stack.agent.on("build", `deliver && git add -A && git commit -qm work && ${report({ summary: "Done" })}`);

  const run = await stack.run({ repo: clone, limits: { deferrals: 0 }, checks: ["git status"], tasks: [task("a")] });

  expect(existsSync(sprung) && readFileSync(sprung, "utf8")).toBe(false);
  expect(run.state).toBe("done");
  expect(git(clone, "diff-tree", "-r", "--name-status", "main", TARGET)).toBe("A\ta.txt");
});

test("the user's uncommitted work is untouched, and a target that they have checked out is explained", async () => {
  const stack = await Stack.start();
  const { clone } = stack.repo;
  git(clone, "config", "receive.denyCurrentBranch", "updateInstead");
  writeFileSync(join(clone, "staged.txt"), "staged\n");
  git(clone, "add", "staged.txt");
  writeFileSync(join(clone, "README.md"), "edited\n");
  writeFileSync(join(clone, "a.txt"), "untracked\n");
  const desk = () => [".git/index", "README.md", "a.txt", "staged.txt"].map((file) => readFileSync(join(clone, file)));
  const before = desk();
  const explained = { code: "target.checked_out", message: expect.stringContaining(clone) };
  git(clone, "branch", TARGET);
  const switchTo = (branch: string) => git(clone, "symbolic-ref", "HEAD", `refs/heads/${branch}`);
  stack.agent.on("build", "signal building; await go; deliver");

  switchTo(TARGET);
  const { id, reason } = await stack.run({ repo: clone, tasks: [task("a")] });
  expect([reason, stack.agent.prompts("build")]).toMatchObject([explained, []]);

  switchTo("main");
  await stack.client.resume(id);
  await stack.agent.signalled("building");
  switchTo(TARGET);
  stack.agent.signal("go");
  const waiting = await stack.when(id, (outcome) => outcome.reason?.code === explained.code);
  expect(waiting).toMatchObject({ state: "active", reason: explained });

  switchTo("main");
  await stack.client.resume(id);
  expect((await stack.rest(id)).state).toBe("done");
  expect(git(clone, "diff-tree", "-r", "--name-only", "main", TARGET)).toBe("a.txt");
  expect(git(clone, "show", `${TARGET}:a.txt`)).toBe("a");
  expect(desk()).toEqual(before);
});
