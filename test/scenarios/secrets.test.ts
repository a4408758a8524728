import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { codesOf, Stack, task } from "../kit/index.ts";

const KEY = "till-4be7/19ac+03fd";
const everyObject = ({ repo }: Stack) => repo.git("cat-file", "--batch-all-objects", "--batch");

test("a secret in a file's content, name or link goes back to the builder, and is in no checkpoint", async () => {
  const token = "t0ken-91c4e7a2b6";
  const env = { LANEWAY_AGENT_ENV: "TILL_KEY", TILL_KEY: KEY, LANEWAY_SECRETS: "NPM_TOKEN", NPM_TOKEN: token };
  const stack = await Stack.start({ env, files: { "a/old.conf": "key =\n" } });
  const saved = `git --git-dir=${stack.repo.url} log --all --format=%s | grep -q '^Work on task'`;
  stack.agent.on(
    "build",
    `cd a; if [ $LANEWAY_ROUND = 1 ]; then
      echo "key = $TILL_KEY" > old.conf; printf '\\0%s' '${encodeURIComponent(KEY)}' > binary
      touch named-$(cat $HOME/token); ln -s $(cat $HOME/token) link; echo sound > code
      until ${saved}; do sleep 0.05; done
    else
      rm binary named-* link; sed -i 's/ till.*/ from the environment/' old.conf
    fi`,
  );

  const setup = { run: "echo $NPM_TOKEN > $HOME/token", secrets: ["NPM_TOKEN"] };
  const run = await stack.run({ setup, limits: { checkpoint: "100ms" }, tasks: [task("a", { scope: ["a"] })] });

  expect(await codesOf(stack, run.id, "build")).toEqual(["change.secret", "built"]);
  expect(stack.agent.prompts("build")[1]).toMatch(
    /TILL_KEY.*NPM_TOKEN in a\/binary, a\/old.conf, a\/link, a\/named-\*\*\*/,
  );
  expect(stack.repo.files()).toEqual(["a/code", "a/old.conf"]);
  expect(stack.repo.read("a/old.conf")).toBe("key = from the environment");
  for (const secret of [KEY, encodeURIComponent(KEY), token]) expect(everyObject(stack)).not.toContain(secret);
});

test("the rest is saved when a builder fails with a secret in its files, and no later lane pushes it", async () => {
  const stack = await Stack.start({ env: { LANEWAY_AGENT_ENV: "TILL_KEY", TILL_KEY: KEY } });
  stack.agent.on("build", 'deliver; echo "$TILL_KEY" > a.env; exit 1');
  const run = await stack.run({ limits: { attempts: 1 }, tasks: [task("a", { scope: ["a.*"] })] });
  expect(run.task.a!.reason).toMatchObject({ code: "agent.failed" });
  expect(stack.repo.files(run.task.a!.work!)).toEqual(["README.md", "a.txt"]);

  // The same mirror, but a worker that was never given this key.
  const first = stack.service("lane-worker");
  await first.stop();
  await stack.start("lane-worker", { LANEWAY_HOME: first.home, TILL_KEY: "rotated-77d1c0e9f3" });
  stack.agent.on("build", "deliver");
  await stack.client.retry(run.id, "a");
  expect((await stack.rest(run.id)).task.a!.reason).toMatchObject({ code: "change.secret" });
  expect(everyObject(stack)).not.toContain(KEY);
});

test("a secret in an LFS file is never uploaded", async () => {
  const files = { ".gitattributes": "*.bin filter=lfs -text\n" };
  const stack = await Stack.start({ env: { LANEWAY_AGENT_ENV: "TILL_KEY", TILL_KEY: KEY }, files });
  // The key lies across the edge of the first piece that is read.
  stack.agent.on(
    "build",
    'mkdir a; head -c 65530 /dev/zero > a/dump.bin; echo "$TILL_KEY" >> a/dump.bin; echo ok > a/ok.bin',
  );

  const run = await stack.run({ limits: { refine_rounds: 0 }, tasks: [task("a", { scope: ["a"] })] });

  expect(run.task.a!.reason).toMatchObject({ code: "change.secret", message: expect.stringContaining("a/dump.bin") });
  const stored = readdirSync(join(stack.repo.url, "lfs/objects"), { recursive: true, withFileTypes: true });
  const contents = stored
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"));
  expect(contents).toEqual(["ok\n"]);
});

test("a setting, a short value and a key that the base holds already block nothing", async () => {
  const values = { NODE_ENV: "development", API: "https://api.example.com", PIN_KEY: "a1b2c3", TEST_KEY: KEY };
  const env = { ...values, LANEWAY_AGENT_ENV: Object.keys(values).join() };
  const stack = await Stack.start({ env, files: { "fixtures.env": `TEST_KEY=${KEY}\n` } });
  stack.agent.on("build", 'deliver "$NODE_ENV $API $PIN_KEY $TEST_KEY"');

  const run = await stack.run({ limits: { refine_rounds: 0 }, tasks: [task("a")] });

  expect([run.state, stack.repo.read("a.txt")]).toEqual(["done", Object.values(values).join(" ")]);
});
