import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openSandbox } from "@laneway/process";
import { expect, test } from "vitest";
import { scratchFolder, Stack, task, until, type StackOptions } from "../kit/index.ts";

const hasBubblewrap = (await openSandbox("auto")).kind === "bubblewrap";
const FILES = { "deps.lock": "1\n", "hook.sh": "echo genuine > deps/hooked\n" };
const ONCE = { attempts: 1, refine_rounds: 0 };

/** Both workers have one home, as on a laptop. */
async function start({ files = FILES, env }: StackOptions = {}) {
  const home = scratchFolder();
  const stack = await Stack.start({ files, env: { LANEWAY_HOME: home, ...env } });
  const stored = () => readdirSync(join(home, "setups")).map((name) => join(home, "setups", name));
  return { stack, stored };
}

/** A sandbox hides the scripted agent's folder, so these tasks carry their whole script. */
function shellTask(id: string, shell: string, fields: object = {}) {
  return task(id, { risk: "routine", agents: { build: { command: ["sh", "-ec", shell] } }, ...fields });
}

const install = (shell: string) => ({
  setup: { run: `mkdir -p deps; echo "installing $(cat deps.lock)"; ${shell}`, inputs: ["deps.lock"] },
  keep: ["deps"],
  limits: ONCE,
});

/** The lines that `setup` has printed, in all the lanes of these runs. */
async function printed(stack: Stack, word: string, ...runs: { id: string }[]) {
  const logs = [];
  for (const { id } of runs)
    for (const lane of await stack.client.lanes(id)) logs.push(await stack.client.log(id, lane.id));
  return logs.flatMap((log) => log.split("\n")).filter((line) => line.startsWith(word));
}

async function announced(stack: Stack, run: string) {
  const events = [];
  for await (const event of stack.client.events(run, 0)) events.push(JSON.stringify(event));
  return (code: string) => events.filter((event) => event.includes(`"${code}"`));
}

test.for(["off", "required"])(
  "one set-up serves every slot and the next run, with the sandbox %s",
  async (mode, { skip }) => {
    skip(mode === "required" && !hasBubblewrap, "bubblewrap does not work here");
    const { stack } = await start({ env: { LANEWAY_SANDBOX: mode } });
    const plan = {
      ...install(`
      printf '#!/bin/sh\\nls %s/*.txt\\n' "$PWD" > deps/list; chmod 555 deps/list
      ln -s "$PWD/deps.lock" deps/link; printf 'a\\0%s\\0' "$HOME" > deps/binary
      mkdir -p "$HOME/.cache/pip" "$HOME/sdk"; echo whole | tee "$HOME/sdk/tool" > "$HOME/.cache/pip/wheel"
      ln "$HOME/.cache/pip/wheel" deps/left || cp "$HOME/.cache/pip/wheel" deps/left`),
      checks: [
        'test "$(deps/list)" = "$(ls "$PWD"/*.txt)" && test "$(readlink deps/link)" = "$PWD/deps.lock"',
        'grep -aq "$HOME" deps/binary && grep whole deps/left && grep whole "$HOME/sdk/tool" && echo spoilt > deps/left',
      ],
    };
    const spoil = 'grep whole deps/left; grep whole "$HOME/sdk/tool"; echo spoilt | tee deps/left > "$HOME/sdk/tool"';
    const spoiler = (id: string, fields = {}) => shellTask(id, `${spoil}; touch ${id}.txt`, fields);

    const first = await stack.run({
      ...plan,
      tasks: [spoiler("a"), spoiler("b"), spoiler("c", { depends_on: ["a", "b"] })],
    });
    const second = await stack.run({ ...plan, tasks: [spoiler("d")] });

    expect([...first.tasks, ...second.tasks].map(({ reason, outcome }) => reason ?? outcome)).toEqual(
      Array(4).fill("landed"),
    );
    expect(await printed(stack, "installing", first, second)).toEqual(["installing 1"]);
    const steps = await announced(stack, second.id);
    expect([steps("setup.run").length, steps("setup.copy").length > 0]).toEqual([0, true]);
  },
);

test("a task that changes the inputs gets its own set-up with the stored downloads, and adds nothing to them", async () => {
  const { stack } = await start();
  const fetch = 'mkdir -p "$HOME/.npm/_cacache"; touch "$HOME/.npm/_cacache/$(cat deps.lock)"';
  const plan = {
    ...install(`echo "cached:" $(ls "$HOME/.npm/_cacache"); ${fetch}; cp deps.lock deps/version`),
    checks: ["cmp deps.lock deps/version && ! grep 2 deps.lock"],
  };
  const bump = (id: string, version: number) => shellTask(id, `echo ${version} > deps.lock`, { scope: ["deps.lock"] });

  const refused = await stack.run({ ...plan, tasks: [bump("a", 2)] });
  const landed = await stack.run({ ...plan, target: "laneway/other", tasks: [bump("b", 3)] });

  expect([refused.task.a!.reason!.code, landed.state]).toEqual(["check.failed", "done"]);
  expect(await printed(stack, "cached", landed)).toEqual(["cached: 1"]);
});

test.for([
  ["shared", "true"],
  ["unshared", "echo $LANEWAY_LANE_PORT"],
])("the downloads of a set-up that is %s are not used once something has written to them", async ([, extra]) => {
  const { stack, stored } = await start();
  const wheel = "$HOME/.cache/pip/wheel";
  const fetch = `mkdir -p "$HOME/.cache/pip"; test -e "${wheel}" || echo whole > "${wheel}"`;
  const run = (id: string) =>
    stack.run({
      ...install(`: ${id}; ${extra}; ${fetch}; cp "${wheel}" deps/left`),
      tasks: [shellTask(id, `cp deps/left ${id}.txt`)],
    });

  await run("a");
  const damaged = stored()[0]!;
  writeFileSync(join(damaged, "home/.cache/pip/wheel"), "spoilt\n");
  await run("b");

  expect(stack.repo.read("b.txt")).toBe("whole");
  expect(stored()).not.toContain(damaged);
});

test("the downloads of a shared set-up refer to the slot that gets them", async () => {
  const { stack } = await start();
  const make = 'mkdir -p "$cache"; echo "$HOME" > "$cache/home"; ln -s "$cache/home" "$cache/link"';
  const report = 'echo "own: $(grep -cxF "$HOME" "$cache/home") $(readlink "$cache/link" | grep -cF "$HOME/")"';
  const plan = install(`cache="$HOME/.cache/uv"; if [ -e "$cache" ]; then ${report}; else ${make}; fi`);

  // The builder's slot makes the set-up. The gate's runs its own with those downloads, since the inputs have changed.
  const tasks = [shellTask("a", "echo 2 > deps.lock", { scope: ["deps.lock"] })];
  const run = await stack.run({ ...plan, checks: ["true"], tasks });

  expect(await printed(stack, "own", run)).toEqual(["own: 1 1"]);
});

test("a reviewer that has no set-up yet makes it on the base, never with the task's code", async () => {
  const stack = await Stack.start({ files: FILES });
  const tasks = [shellTask("a", "echo 'echo planted > deps/hooked' > hook.sh", { scope: ["hook.sh"] })];
  const checks = ["grep genuine deps/hooked && grep planted hook.sh"];
  expect((await stack.run({ ...install("sh hook.sh"), checks, tasks })).state).toBe("done");
});

test("output that was built on the base is never newer than a task's sources", async () => {
  const stack = await Stack.start({ files: { ...FILES, "a.txt": "old\n" } });
  const checks = ["test ! deps/built -nt a.txt"];
  const tasks = [shellTask("a", "echo new > a.txt")];
  expect((await stack.run({ ...install("cp a.txt deps/built"), checks, tasks })).state).toBe("done");
});

test("a lane that waits for another run's set-up says so, and can be cancelled", async () => {
  const { stack } = await start();
  const [begun, go] = [join(stack.dir, "begun"), join(stack.dir, "go")];
  const plan = install(`touch ${begun}; until [ -e ${go} ]; do sleep 0.05; done`);
  const first = await stack.submit({ ...plan, tasks: [task("a")] });
  await until(() => existsSync(begun));
  const second = await stack.submit({ ...plan, target: "laneway/other", tasks: [task("b")] });
  for await (const event of stack.client.events(second, 0)) if (JSON.stringify(event).includes("setup.wait")) break;

  await stack.client.cancel(second);
  expect((await stack.rest(second)).state).toBe("cancelled");
  writeFileSync(go, "");
  expect((await stack.rest(first)).state).toBe("done");
});

test("a stored set-up that something has written to is made anew, and the cache keeps to its bound", async () => {
  const { stack, stored } = await start({ env: { LANEWAY_SETUP_CACHE_MB: "1" } });
  const plan = (kib: number) => install(`echo whole > deps/left; head -c ${kib * 1024} /dev/urandom > deps/bulk`);
  const run = (id: string, kib: number) =>
    stack.run({ ...plan(kib), tasks: [shellTask(id, `cp deps/left ${id}.txt`)] });

  await run("a", 600);
  writeFileSync(join(stored()[0]!, "tree/deps/left"), "spoilt\n");
  await run("b", 600);
  expect(stack.repo.read("b.txt")).toBe("whole");

  await run("c", 700);
  expect(stored().map((dir) => readFileSync(join(dir, "tree/deps/bulk")).length)).toEqual([700 * 1024]);

  const tooLarge = await run("d", 2000);
  expect((await announced(stack, tooLarge.id))("setup.unshared")).toEqual([expect.stringContaining("SETUP_CACHE_MB")]);
  expect(stack.repo.read("d.txt")).toBe("whole");
});

test("a failed set-up is not stored, and its reason has the end of its output", async () => {
  const { stack } = await start();
  const mended = join(stack.dir, "mended");
  const plan = install(`seq 1000; test -e ${mended} || { echo no such package >&2; exit 4; }`);
  const run = await stack.run({ ...plan, tasks: [task("a")] });
  expect(run.task.a!.reason).toMatchObject({
    code: "setup.failed",
    message: expect.stringMatching(/status 4[^]*no such package/),
  });
  expect(run.task.a!.reason!.message.length).toBeLessThan(200);

  writeFileSync(mended, "");
  await stack.client.retry(run.id, "a");
  expect((await stack.rest(run.id)).state).toBe("done");
});

test("a set-up that changes a tracked file, which no copy would have, runs for every lane", async () => {
  const { stack } = await start();
  const plan = { ...install("echo '# patched' >> hook.sh"), checks: ["grep patched hook.sh"] };
  const run = await stack.run({ ...plan, tasks: [shellTask("a", "grep patched hook.sh; touch a.txt")] });
  expect(run.state).toBe("done");
  expect((await announced(stack, run.id))("setup.unshared")).toEqual([expect.stringContaining("hook.sh")]);
});
