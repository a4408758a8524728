import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, Stack, TARGET, task } from "../kit/index.ts";
import { announced } from "../kit/announced.ts";

const only = (id: string) => [task(id, { risk: "routine" })];

function commit(clone: string, file: string, text = "by hand\n") {
  writeFileSync(join(clone, file), text);
  git(clone, "add", "--all");
  git(clone, "commit", "--quiet", "--message=By hand");
}

test("names the base, the user's commits that it lacks, and an upstream that is ahead of it", async () => {
  const stack = await Stack.start();
  const { clone } = stack.repo;
  const main = git(clone, "rev-parse", "main");
  git(clone, "branch", "--set-upstream-to=origin/main");
  const plain = await stack.run({ repo: clone, target: "laneway/plain", tasks: only("a") });
  expect(await announced(stack, plain.id)).toEqual({ "run.base": `Starting from main at ${main.slice(0, 12)}.` });

  stack.repo.push("main", { "news.txt": "" });
  git(clone, "switch", "--quiet", "--create", "wish/lüst", "main");
  commit(clone, "wish.txt");
  const run = await stack.run({ repo: clone, tasks: only("a") });
  expect(await announced(stack, run.id)).toMatchObject({
    "base.lacks_commits": expect.stringMatching(/wish\/lüst has 1 commit .*`base: wish\/lüst`/),
    "base.behind": expect.stringContaining("main is 1 commit behind origin/main"),
  });
});

test.each([
  ["a merge", ["merge", "--no-ff", "--no-edit", TARGET]],
  ["a squash", ["merge", "--squash", TARGET]],
  ["a rebase", ["cherry-pick", `main..${TARGET}`]],
])("a target that base took by %s, and has edited since, moves forward to today's files", async (_, takeIn) => {
  const stack = await Stack.start();
  const { clone } = stack.repo;
  const first = await stack.run({ repo: clone, tasks: [...only("a"), ...only("b")] });
  commit(clone, "meanwhile.txt");
  git(clone, ...takeIn);
  commit(clone, "later.txt");
  for (const file of ["a.txt", "b.txt"]) commit(clone, file);

  const second = await stack.run({ repo: clone, tasks: only("c") });

  expect(Object.keys(await announced(stack, second.id))).toEqual(["run.base", "target.merged"]);
  expect(git(clone, "diff", "--name-only", "main", TARGET)).toBe("c.txt");
  expect(git(clone, "merge-base", first.head!, TARGET)).toBe(first.head);
  expect(git(clone, "merge-base", "main", TARGET)).toBe(git(clone, "rev-parse", "main"));
});

test("a target with unmerged work, or a release branch, is continued where it is, with a warning", async () => {
  const stack = await Stack.start();
  stack.repo.git("branch", "release/1", "main");
  await stack.run({ tasks: only("a") });
  stack.repo.push("main", { "news.txt": "" });

  for (const target of [TARGET, "release/1"]) {
    const run = await stack.run({ target, tasks: only("b") });
    expect((await announced(stack, run.id))["target.behind"]).toContain(`${target} is 1 commit behind main`);
    expect(stack.repo.files(target)).not.toContain("news.txt");
  }
});

test("a release branch keeps its files, though it was cut at a commit of Laneway's or has one as a backport", async () => {
  const stack = await Stack.start();
  const { clone } = stack.repo;
  git(clone, "branch", "release/backported", "main");
  commit(clone, "feature.txt");
  await stack.run({ repo: clone, tasks: only("fix") });
  git(clone, "merge", "--quiet", "--ff-only", TARGET);
  git(clone, "branch", "release/cut", "main");
  commit(clone, "news.txt");
  git(clone, "switch", "--quiet", "release/backported");
  git(clone, "cherry-pick", TARGET);
  git(clone, "switch", "--quiet", "main");

  for (const target of ["release/backported", "release/cut"]) {
    const before = git(clone, "rev-parse", target);
    expect(git(clone, "log", "--max-count=1", target)).toContain("Laneway-Run:");
    const run = await stack.run({ repo: clone, target, tasks: only("b") });
    expect(Object.keys(await announced(stack, run.id))).toEqual(["run.base", "target.behind"]);
    expect(git(clone, "rev-parse", `${target}^`)).toBe(before);
    expect(git(clone, "diff", "--name-only", before, target)).toBe("b.txt");
  }
});

test("a tag or origin/main can be the base, and HEAD need not name the default branch", async () => {
  const stack = await Stack.start();
  const { clone } = stack.repo;
  git(clone, "tag", "--annotate", "--message=First", "v1");
  stack.repo.push("main", { "news.txt": "" });
  git(clone, "branch", "--move", "main", "trunk");
  stack.repo.git("symbolic-ref", "HEAD", "refs/heads/master");

  const filesFrom = async (target: string, fields: { repo: string; base?: string }) => {
    expect(await stack.run({ ...fields, target, tasks: only("a") })).toMatchObject({ state: "done", reason: null });
    return git(fields.repo, "ls-tree", "--name-only", target).split("\n");
  };
  expect(await filesFrom("tagged", { repo: clone, base: "v1" })).toEqual(["README.md", "a.txt"]);
  expect(await filesFrom("fetched", { repo: clone, base: "origin/main" })).toContain("news.txt");
  expect(await filesFrom("detached", { repo: clone })).toEqual(["README.md", "a.txt"]);
  expect(await filesFrom("unborn", { repo: stack.repo.url })).toContain("news.txt");
});

test("a branch in the target's way, and a deleted worktree that still has it, get their true fix", async () => {
  const stack = await Stack.start();
  const { clone } = stack.repo;
  git(clone, "branch", "laneway");
  git(clone, "worktree", "add", "--quiet", "-b", "side", join(stack.dir, "side"));
  rmSync(join(stack.dir, "side"), { recursive: true });

  const blocked = await stack.run({ repo: clone, tasks: only("a") });
  expect(blocked.reason!.message).toContain("while there is a branch laneway.");
  const stale = await stack.run({ repo: clone, target: "side", tasks: only("a") });
  expect(stale.reason!.message).toContain("git worktree prune");
});
