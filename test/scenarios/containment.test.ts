import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openSandbox } from "@laneway/process";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { Stack, TARGET, task, until } from "../kit/index.ts";

const hasBubblewrap = (await openSandbox("auto")).kind === "bubblewrap";

/** A sandbox hides the scripted agent's folder, so these tasks carry their whole script. Any failing line fails it. */
function shellTask(id: string, shell: string, fields: object = {}) {
  return task(id, { risk: "routine", agents: { build: { command: ["sh", "-ec", shell] } }, ...fields });
}

/** The worktrees of the agents that have run `WAIT`, once there are so many. */
const WAIT = "touch .git/waiting; until [ -e .git/go ]; do sleep 0.05; done";
function waitingAgents(stack: Stack, count: number) {
  const slots = join(stack.service("lane-worker").home, "slots");
  return until(() => {
    const trees = (existsSync(slots) ? readdirSync(slots) : []).map((slot) => join(slots, slot, "tree"));
    const waiting = trees.filter((tree) => existsSync(join(tree, ".git/waiting")));
    return waiting.length === count && waiting;
  });
}

function commandLines() {
  return readdirSync("/proc").flatMap((pid) => {
    try {
      return [readFileSync(`/proc/${pid}/cmdline`, "utf8")];
    } catch {
      return [];
    }
  });
}

describe.for(["off", "required"])("with LANEWAY_SANDBOX=%s", (mode) => {
  beforeEach(({ skip }) => skip(mode === "required" && !hasBubblewrap, "bubblewrap does not work here"));
  const start = (env = {}) => Stack.start({ env: { LANEWAY_SANDBOX: mode, ...env } });

  test.skipIf(process.platform !== "linux")("no detached grandchild outlives its lane, however that ends", async () => {
    const stack = await start();
    const seconds = `600.${process.pid}`;
    const sleepers = () => commandLines().filter((line) => line === `sleep\0${seconds}\0`).length;
    const detach = `(setsid sleep ${seconds} &); (trap '' TERM HUP; env -i sleep ${seconds} &) >/dev/null 2>&1`;
    const endings = { exits: "touch exits.txt", fails: "exit 1", killed: "kill -9 $$", cancelled: "sleep 600" };
    const tasks = Object.entries(endings).map(([id, ending]) => shellTask(id, `${detach}; ${WAIT}; ${ending}`));
    const run = await stack.submit({ limits: { attempts: 1 }, checks: [detach], tasks });

    const trees = await waitingAgents(stack, 4);
    await until(() => sleepers() === 8);
    for (const tree of trees) writeFileSync(join(tree, ".git/go"), "");
    await stack.when(
      run,
      (outcome) => outcome.tasks.filter(({ state }) => /done|needs_human/.test(state)).length === 3,
    );
    expect(sleepers()).toBe(2);
    await stack.client.cancel(run);
    await stack.rest(run);
    expect(sleepers()).toBe(0);
  });

  test("two agents share no stash, home, temporary folder or port", async () => {
    const stack = await start();
    const listen = `node -e 'net.createServer().listen(process.env.LANEWAY_LANE_PORT, "127.0.0.1", () => console.log("up"))'`;
    const shell = `
      echo "$LANEWAY_TASK" > "$LANEWAY_TASK.txt"; git stash -qu
      mkdir "$HOME/lock" "$TMPDIR/lock"
      ${listen} | { read -r up; touch .git/up; } &
      until [ -e .git/up ]; do sleep 0.05; done
      ${WAIT}
      test "$(git stash list | wc -l)" = 1; git stash pop -q; echo "$LANEWAY_LANE_PORT" >> "$LANEWAY_TASK.txt"`;
    const run = await stack.submit({ limits: { attempts: 1 }, tasks: [shellTask("a", shell), shellTask("b", shell)] });

    for (const tree of await waitingAgents(stack, 2)) writeFileSync(join(tree, ".git/go"), "");

    expect((await stack.rest(run)).state).toBe("done");
    const [a, b] = ["a.txt", "b.txt"].map((file) => stack.repo.read(file)!.split("\n"));
    expect([a![0], b![0]]).toEqual(["a", "b"]);
    expect(Math.abs(Number(a![1]) - Number(b![1]))).toBeGreaterThanOrEqual(10);
  });

  test("hooks and settings planted in .git or the mirror never run, and a push moves nothing", async () => {
    const stack = await start({ LANEWAY_SLOTS: "1" });
    stack.repo.push("main", { "src/file": "" });
    const sprung = join(stack.dir, "sprung");
    const plants = `
      echo '* filter=planted' > .gitattributes; echo a > plants.txt; git add -A; git commit -qm work
      if git push || git push origin HEAD:${TARGET}; then exit 1; fi
      git init -q src
      for dir in .git src/.git "$(dirname "$(cat .git/objects/info/alternates)")"; do (
        mkdir -p "$dir/hooks"
        for hook in pre-push post-checkout post-index-change reference-transaction; do
          printf '#!/bin/sh\\ntouch ${sprung}\\n' > "$dir/hooks/$hook"; chmod +x "$dir/hooks/$hook"
        done
        printf '[core]\\nfsmonitor = touch ${sprung}\\n[filter "planted"]\\nclean = touch ${sprung}\\n' >> "$dir/config"
      ) || true; done`;
    const next = 'test -z "$(git -C src config filter.planted.clean)"; git status; touch next.txt';

    const run = await stack.run({
      limits: { attempts: 1 },
      checks: ["git status"],
      tasks: [
        shellTask("plants", plants, { scope: ["plants.txt", ".gitattributes"] }),
        shellTask("next", next, { depends_on: ["plants"] }),
      ],
    });

    expect([run.state, existsSync(sprung)]).toEqual(["done", false]);
    expect(stack.repo.heads().slice(1)).toEqual([run.task.plants!.commit, run.task.next!.commit]);
  });
});

test.skipIf(!hasBubblewrap)("a sandboxed lane reaches no other lane, credential, mirror or remote", async () => {
  const stack = await Stack.start({ services: ["scheduler", "reviewer"] });
  // Folders on PATH are visible, so only the sandbox's own rules hide what is in this one.
  const [token, key] = [join(stack.dir, "token"), join(stack.dir, "user/.ssh/id")];
  mkdirSync(join(stack.dir, "user/.ssh"));
  for (const file of [token, key]) writeFileSync(file, "private");
  const { home } = await stack.start("lane-worker", {
    PATH: `${process.env.PATH}:${stack.dir}`,
    LANEWAY_SANDBOX: "required",
    LANEWAY_GIT_TOKEN_FILE: token,
    LANEWAY_AGENT_ENV: "KEY",
    KEY: `sandboxed-key-${process.pid}`,
  });
  const attempts = {
    "read the remote": `git ls-remote ${stack.repo.url}`,
    "read the token": `grep private ${token}`,
    "read the key": `grep private ${key}`,
    "see another lane": `test "$(ls ${home}/slots | wc -l)" -gt 1`,
    "write the mirror": 'touch "$(cat .git/objects/info/alternates)/planted"',
    push: `git push ${stack.repo.url} HEAD:refs/heads/planted`,
    "write its home": 'touch "$HOME/file"',
  };
  const tries = Object.entries(attempts).map(([name, shell]) => `if ${shell}; then echo ${name} >> a.txt; fi`);
  const run = await stack.submit({
    tasks: [shellTask("a", [WAIT, ...tries].join("\n")), shellTask("b", `${WAIT}; touch b.txt`)],
  });

  const trees = await waitingAgents(stack, 2);
  expect(commandLines().some((line) => line.includes(`sandboxed-key-${process.pid}`))).toBe(false);
  for (const tree of trees) writeFileSync(join(tree, ".git/go"), "");

  await stack.rest(run);
  expect(stack.repo.read("a.txt")).toBe("read the remote\nwrite its home");
});

test("without bubblewrap, required refuses to start and auto says once what is not protected", async () => {
  const stack = await Stack.start({ services: [] });
  vi.stubEnv("PATH", stack.dir);
  onTestFinished(() => void vi.unstubAllEnvs());

  await expect(stack.start("lane-worker", { LANEWAY_SANDBOX: "required" })).rejects.toMatchObject({
    code: "sandbox.unavailable",
    action: expect.stringContaining("LANEWAY_SANDBOX=auto"),
  });
  await stack.start("lane-worker", { LANEWAY_SANDBOX: "auto" });
  expect(stack.logs.filter(({ msg }) => msg.startsWith("no sandbox"))).toHaveLength(1);
});
