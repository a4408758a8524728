import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, Stack, TARGET, task } from "../kit/index.ts";

test("files that a parallel task puts under a filter land through it, or not at all", async () => {
  const stack = await Stack.start();
  const { clone } = stack.repo;
  for (const way of ["clean", "smudge"]) git(clone, "config", `filter.seal.${way}`, "tr a-z n-za-m");
  stack.agent.on(
    "build:rule",
    "await started; printf '*.env filter=seal\\n*.key filter=git-crypt\\n' > .gitattributes",
  );
  stack.agent.on("build:after", "signal landed; deliver");
  stack.agent.on(
    "build:files",
    "[ -e prod.env ] || { signal started; await landed; echo open | tee prod.env prod.key; }",
  );

  const run = await stack.run({
    repo: clone,
    tasks: [
      task("rule", { scope: [".gitattributes"] }),
      task("after", { depends_on: ["rule"] }),
      task("files", { scope: ["prod.env", "prod.key"], checks: ["grep open prod.env"] }),
    ],
  });

  expect(run.task.files).toMatchObject({ outcome: "landed" });
  expect(git(clone, "log", "--format=", "--patch", TARGET, "--", "prod.*").match(/^\+\w+/gm)).toEqual(["+bcra"]);
  expect(stack.agent.prompts("build:files").at(-1)).toContain('prod.key is now under the filter "git-crypt"');
});

test("a file of an earlier round that has become ignored does not come back after its builder removes it", async () => {
  const stack = await Stack.start();
  const { clone } = stack.repo;
  const firstRound = "mkdir coverage; touch coverage/x; signal built; await ignored";
  stack.agent.on("build", `if [ $LANEWAY_ROUND = 1 ]; then ${firstRound}; else rm -r coverage; deliver; fi`);

  const run = await stack.submit({
    repo: clone,
    checks: ["test ! -e coverage"],
    tasks: [{ id: "a", prompt: "Do a." }],
  });
  await stack.agent.signalled("built");
  writeFileSync(join(clone, ".git/info/exclude"), "coverage/\n");
  stack.agent.signal("ignored");

  expect((await stack.rest(run)).task.a).toMatchObject({ outcome: "landed", round: 2 });
  expect(git(clone, "diff", "--name-only", "main", TARGET)).toBe("a.txt");
});

test("a merge of base keeps an ignored file that base has committed, with its builder's edit", async () => {
  const stack = await Stack.start({ files: { ".gitignore": "*.gen\n" } });
  stack.agent.on("build:a", "signal started; await go; deliver");
  stack.agent.on("build:sync-1", "echo both > a.txt; echo edited > api.gen");
  const run = await stack.submit({ sync: "end", tasks: [task("a")] });
  await stack.agent.signalled("started");
  writeFileSync(join(stack.repo.clone, "api.gen"), "generated\n");
  git(stack.repo.clone, "add", "--force", "api.gen");
  stack.repo.push("main", { "a.txt": "theirs\n" });
  stack.agent.signal("go");

  expect((await stack.rest(run)).state).toBe("done");
  expect([stack.repo.read("api.gen", "main"), stack.repo.read("api.gen")]).toEqual(["generated", "edited"]);
});

test("a fix delivers no file of setup's that the builder has left alone", async () => {
  const stack = await Stack.start({ files: { "deps.lock": "by hand\n" } });
  stack.agent.on("build", "deliver; echo mine >> edited.gen");

  await stack.run({
    setup: "echo generated | tee deps.lock client.gen edited.gen",
    fix: ["echo tidy | tee -a a.txt deps.lock client.gen edited.gen"],
    tasks: [{ id: "a", prompt: "Do a." }],
  });

  expect(stack.repo.git("diff", "--name-only", "main", TARGET)).toBe("a.txt\nedited.gen");
  expect(stack.repo.read("edited.gen")).toBe("generated\nmine\ntidy");
});
