import { expect, test } from "vitest";
import { Stack, TARGET, task } from "../kit/index.ts";

const FILES = { "deps/base": "", "deps.lock": "base\n" };
const LOCK = { paths: ["deps.lock"], run: "ls deps > deps.lock" };
const IS_LOCKED = "ls deps | cmp - deps.lock";
const TOGETHER = "signal $LANEWAY_TASK; await c; await d";
const ADD = `touch deps/$LANEWAY_TASK; ${LOCK.run}`;
const adding = (id: string, fields = {}) => task(id, { scope: [`deps/${id}`], ...fields });

test("tasks that each add a dependency build together, and land with no second round", async () => {
  const stack = await Stack.start({ files: FILES });
  stack.agent.on("build", `${TOGETHER}; await e; ${ADD}`);
  const tasks = [
    adding("c"),
    adding("d", { scope: ["deps/d", "deps.lock"] }),
    adding("e", { scope: ["deps/e", "deps.lock"] }),
  ];

  const run = await stack.run({
    generated: [{ ...LOCK, run: `${LOCK.run}; touch stray.log` }],
    checks: [IS_LOCKED],
    tasks,
  });

  expect([run.state, stack.agent.prompts("build").length]).toEqual(["done", 3]);
  expect(stack.repo.read("deps.lock")).toBe("base\nc\nd\ne");
  expect(stack.repo.files()).not.toContain("stray.log");
  for (const head of stack.repo.heads()) {
    const listed = stack.repo.files(head).flatMap((path) => /^deps\/(.*)/.exec(path)?.[1] ?? []);
    expect(stack.repo.read("deps.lock", head)).toBe(listed.join("\n"));
  }
});

test("a file that git merges cleanly is made anew too, though setup fails on the merged one", async () => {
  const stack = await Stack.start({ files: { "deps/m": "", "deps/n": "", "deps.lock": "m\nn\ntotal 2\n" } });
  const listing = `{ ls deps; echo total $(ls deps | wc -l); }`;
  stack.agent.on("build", `${TOGETHER}; touch deps/$(echo $LANEWAY_TASK | tr d m)x; ${listing} > deps.lock`);
  const generated = [{ paths: ["deps.lock"], run: `${listing} > deps.lock` }];
  const tasks = [task("c", { scope: ["deps/cx"] }), task("d", { scope: ["deps/mx"] })];

  const run = await stack.run({ setup: `${listing} | cmp - deps.lock`, generated, tasks });

  expect([run.state, stack.repo.read("deps.lock")]).toEqual(["done", "cx\nm\nmx\nn\ntotal 4"]);
});

test("what is generated has to pass the checks", async () => {
  const stack = await Stack.start({ files: FILES });
  stack.agent.on("build", `${TOGETHER}; ${ADD}`);
  const generated = [{ ...LOCK, run: "echo wrong > deps.lock" }];

  const run = await stack.run({
    generated,
    checks: [{ run: IS_LOCKED, paths: ["deps.lock"] }],
    limits: { refine_rounds: 0 },
    tasks: [adding("c"), adding("d")],
  });

  expect(stack.repo.landed()).toHaveLength(1);
  expect(run.tasks.flatMap(({ reason }) => reason?.code ?? [])).toEqual(["check.failed"]);
});

test.for([
  ["fails", "echo no such version; exit 3", "exited with status 3. Its output ends:\nno such version"],
  ["writes a secret", "echo $INDEX_TOKEN > deps.lock", "put the value of INDEX_TOKEN in deps.lock"],
  ["writes a link", "ln -sf /etc/passwd deps.lock", "wrote deps.lock, which only a builder can deliver"],
])("a generator that %s leaves the file to the builder, without conflict markers", async ([, run, told]) => {
  const stack = await Stack.start({
    files: FILES,
    env: { LANEWAY_AGENT_ENV: "INDEX_TOKEN", INDEX_TOKEN: "t0k3n-9f8e7d6c5b" },
  });
  stack.agent.on("build", `${TOGETHER}; ! grep '<<<<' deps.lock && ${ADD}`);

  const outcome = await stack.run({
    generated: [{ ...LOCK, run }],
    checks: [IS_LOCKED],
    tasks: [adding("c"), adding("d")],
  });

  expect([outcome.state, stack.repo.read("deps.lock")]).toEqual(["done", "base\nc\nd"]);
  expect(stack.agent.prompts("build")).toHaveLength(3);
  expect(stack.agent.prompts("build")[2]).toContain(told);
});

test("a change to nothing but a generated file is not lost in a conflict", async () => {
  const stack = await Stack.start({ files: FILES });
  stack.agent.on("build:c", `${TOGETHER}; ${ADD}`);
  stack.agent.on("build:d", `${TOGETHER}; await landed; echo pinned >> deps.lock`);
  const run = await stack.submit({ generated: [LOCK], tasks: [adding("c"), task("d", { scope: ["deps.lock"] })] });
  await stack.when(run, ({ task: { c } }) => c!.state === "done");
  stack.agent.signal("landed");

  expect([(await stack.rest(run)).state, stack.repo.read("deps.lock")]).toEqual(["done", "base\nc\npinned"]);
  expect(stack.agent.prompts("build:d")[1]).toContain("nothing else holds this change");
});

test("a builder's second round delivers the generated file that setup has brought up to date", async () => {
  const stack = await Stack.start({ files: FILES });
  stack.agent.on("build", "touch deps/c");
  const run = await stack.run({
    setup: `[ $LANEWAY_ROUND = 1 ] || ${LOCK.run}`,
    generated: [LOCK],
    checks: [IS_LOCKED],
    tasks: [adding("c")],
  });
  expect([run.state, stack.repo.read("deps.lock")]).toEqual(["done", "base\nc"]);
});

test("a merge of base that conflicts only in a generated file needs no agent", async () => {
  const stack = await Stack.start({ files: FILES });
  stack.agent.on("build", `signal started; await go; ${ADD}`);
  const run = await stack.submit({ generated: [LOCK], checks: [IS_LOCKED], sync: "end", tasks: [adding("c")] });
  await stack.agent.signalled("started");
  stack.repo.push("main", { "deps/upstream": "", "deps.lock": "base\nupstream\n" });
  stack.agent.signal("go");

  expect([(await stack.rest(run)).state, stack.agent.prompts("build").length]).toEqual(["done", 1]);
  expect(stack.repo.read("deps.lock", TARGET)).toBe("base\nc\nupstream");
});
