import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ACCEPT, git, Stack, TARGET, task } from "../kit/index.ts";

const ONE_SLOT = { LANEWAY_SLOTS: "1" };
const lines = (file: string) => readFileSync(file, "utf8").trimEnd().split("\n");
const chain = (...ids: string[]) => ids.map((id, index) => task(id, { depends_on: ids.slice(0, index) }));

test("setup, copy and env serve the builder, the reviewer and the landing, and are never committed", async () => {
  const stack = await Stack.start({ files: { ".gitignore": "deps\n" } });
  const { clone } = stack.repo;
  writeFileSync(join(clone, ".env"), "KEY=local\n");
  const ready = 'test -e deps/installed && grep -q KEY=local .env && test "$FLAVOUR" = mint';
  stack.agent.on("build", `${ready} && signal "$LANEWAY_TASK" && await a && await b && deliver`);
  stack.agent.on("review", `${ready} && ${ACCEPT}`);

  const run = await stack.run({
    repo: clone,
    setup: 'test "$FLAVOUR" = mint && test -e .env && mkdir deps && touch deps/installed',
    copy: [".env"],
    env: { FLAVOUR: "mint" },
    checks: [`${ready} && echo *.txt >> ${stack.dir}/checked`],
    tasks: [task("a"), task("b")],
  });

  expect(run.state).toBe("done");
  expect(lines(`${stack.dir}/checked`).toSorted()).toEqual(["a.txt", "a.txt b.txt", "b.txt"]);
  expect(git(clone, "diff", "--name-only", "main", TARGET)).toBe("a.txt\nb.txt");
});

test("setup is skipped while its inputs are unchanged, and runs again when they change", async () => {
  const stack = await Stack.start({ files: { "bump.txt": "v1\n" }, env: ONE_SLOT });
  stack.agent.on("build", "cmp deps/version bump.txt && deliver");

  const run = await stack.run({
    setup: {
      run: `mkdir -p deps; cp bump.txt deps/version; echo $LANEWAY_TASK >> ${stack.dir}/ran`,
      inputs: ["bump.txt"],
    },
    keep: ["deps"],
    tasks: chain("first", "bump", "after", "last").map((each) => ({ ...each, risk: "routine" })),
  });

  expect(run.state).toBe("done");
  expect(lines(`${stack.dir}/ran`)).toEqual(["first", "after"]);
});

test("setup is not skipped when keep does not cover what it installs", async () => {
  const stack = await Stack.start({ files: { ".gitignore": "deps\n" }, env: ONE_SLOT });
  const setup = { run: "mkdir -p deps && touch deps/installed", inputs: [".gitignore"] };
  const run = await stack.run({ setup, checks: ["test -e deps/installed"], tasks: chain("a", "b") });
  expect(run.state).toBe("done");
});

test("what setup leaves in the worktree is not taken for the agent's work", async () => {
  const stack = await Stack.start();
  stack.agent.on("build:idle", "true");
  stack.agent.on("build:meddles", "deliver; echo mine >> lockfile");

  const run = await stack.run({
    setup: "echo generated | tee lockfile >> README.md",
    limits: { attempts: 1, refine_rounds: 0 },
    tasks: [task("a"), task("meddles"), task("idle", { scope: ["lockfile"] })],
  });

  expect(stack.repo.git("diff", "--name-only", "main", TARGET)).toBe("a.txt");
  expect(run.task.idle!.reason!.code).toBe("agent.no_change");
  expect(run.task.meddles!.reason!.message).toContain("scope: lockfile.");
});

test("kept paths stay with one slot and one run, and neither builder nor review agent gets one to a check", async () => {
  const stack = await Stack.start({ env: ONE_SLOT });
  stack.agent.on("build", 'echo "$LANEWAY_TASK" >> cache/builders; cp cache/builders "$LANEWAY_TASK.txt"');
  stack.agent.on("review", `echo forged > cache/tool; touch "$HOME/forged"; ${ACCEPT}`);
  const plan = {
    setup: { run: "mkdir -p cache; test -e cache/tool || echo genuine > cache/tool", inputs: ["README.md"] },
    keep: ["cache"],
    checks: ['test ! -e cache/builders && grep -q genuine cache/tool && test ! -e "$HOME/forged"'],
    limits: { refine_rounds: 0 },
  };

  await stack.run({ ...plan, tasks: chain("a", "b") });
  await stack.run({ ...plan, tasks: [task("c")] });

  expect(stack.repo.files()).toEqual(["README.md", "a.txt", "b.txt", "c.txt"]);
  expect([stack.repo.read("b.txt"), stack.repo.read("c.txt")]).toEqual(["a\nb", "c"]);
});

test("a check has its timeout and its retries, and checks with one lock take turns", async () => {
  const stack = await Stack.start();
  const third = (id: string) => `echo try >> ${stack.dir}/${id}; test $(wc -l < ${stack.dir}/${id}) -ge 3`;
  const alone = { run: `mkdir ${stack.dir}/held && sleep 0.5 && rmdir ${stack.dir}/held`, lock: stack.dir.slice(-6) };
  stack.agent.on("build", 'signal "$LANEWAY_TASK"; await left; await right; deliver');

  const run = await stack.run({
    limits: { refine_rounds: 0 },
    tasks: [
      task("left", { checks: [alone] }),
      task("right", { checks: [alone] }),
      task("hangs", { checks: [{ run: "trap 'exit 0' TERM; sleep 600 & wait", timeout: "300ms" }] }),
      task("flaky", { checks: [{ run: third("flaky"), retries: 2 }] }),
      task("flakier", { checks: [{ run: third("flakier"), retries: 1 }] }),
    ],
  });

  expect(stack.repo.landed().toSorted()).toEqual(["flaky", "left", "right"]);
  expect(run.task.hangs!.reason).toMatchObject({
    code: "check.failed",
    message: expect.stringContaining("out of time"),
  });
  expect([run.task.flakier!.reason!.code, lines(`${stack.dir}/flakier`).length]).toEqual(["check.failed", 2]);
});

test("a check may rely on what an earlier one built, on the base and on a retry too", async () => {
  const stack = await Stack.start();
  const checks = ["touch built", `test -e built && { test ! -e a.txt || test -e ${stack.dir}/mended; }`];
  stack.agent.on("build", "echo a > a.txt");

  const run = await stack.run({ checks, limits: { refine_rounds: 0 }, tasks: [task("a")] });
  expect(run.task.a!.reason!.message).toMatch(/exited with status 1\.$/);

  writeFileSync(`${stack.dir}/mended`, "");
  await stack.client.retry(run.id, "a");
  expect((await stack.rest(run.id)).state).toBe("done");
});

test("programs get only the allow-listed environment, and a secret only the command that names it", async () => {
  const env = {
    LANEWAY_AGENT_ENV: "MODEL_KEY",
    MODEL_KEY: "model-key",
    LANEWAY_SECRETS: "DEPLOY",
    DEPLOY: "deploy-key",
  };
  const stack = await Stack.start({ env: { ...env, UNLISTED: "unlisted", SSH_AUTH_SOCK: "/nowhere", LANG: "C" } });
  const dump = (name: string) => `env > ${stack.dir}/${name}.env`;
  const names = (name: string) =>
    lines(`${stack.dir}/${name}.env`)
      .map((line) => line.split("=")[0]!)
      .filter((each) => !["_", "SHLVL", "OLDPWD"].includes(each))
      .toSorted();
  stack.agent.on("build", `${dump("build")}; deliver`);
  const checks = [{ run: dump("trusted"), secrets: ["DEPLOY"] }, dump("check")];

  await stack.run({ setup: dump("setup"), env: { CI: "1" }, checks, tasks: [task("a")] });

  const own = ["LANE", "LANE_PORT", "PROCESS", "RESULT", "ROLE", "ROUND", "RUN", "TASK"].map(
    (name) => `LANEWAY_${name}`,
  );
  const everyones = ["CI", "HOME", "LANG", "PATH", "PWD", "TMPDIR", "USER", ...own];
  expect(names("build")).toEqual([...everyones, "MODEL_KEY"].toSorted());
  for (const name of ["setup", "check"])
    expect(names(name).filter((each) => each !== "MODEL_KEY")).toEqual(everyones.toSorted());
  expect(lines(`${stack.dir}/trusted.env`)).toContain("DEPLOY=deploy-key");

  const refused = await stack.run({ checks: [{ run: "true", secrets: ["UNLISTED"] }], tasks: [task("b")] });
  expect(refused.reason).toMatchObject({ code: "secret.refused", message: expect.stringContaining("UNLISTED") });
});
