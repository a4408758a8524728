import { renameSync } from "node:fs";
import { expect, test } from "vitest";
import { codesOf, lanesOf, report, Stack, task, until } from "../kit/index.ts";

const ONLY_BRANCHES = "grep -qv ' refs/heads/' || exit 0; echo 'Branches only, please' >&2; exit 1";
const everyObject = ({ repo }: Stack) => repo.git("cat-file", "--batch-all-objects", "--batch");
const refs = ({ repo }: Stack) => repo.git("for-each-ref", "--format=%(refname)").split("\n");

/** A hook that refuses a word in any commit that it is sent, as secret scanning does. */
function scanFor(word: string, refPattern = "*") {
  return `while read -r old new ref; do
  case $ref in ${refPattern}) ;; *) continue ;; esac
  for commit in $(git rev-list $new --not --branches 2>/dev/null); do
    git grep -l ${word} $commit | cut -d: -f2 | sed 's/^/Forbidden word in /' | grep . >&2 && exit 1
  done
done; exit 0`;
}

test("a builder is told what the remote refuses, finds its files again, and what it removes leaves no trace", async () => {
  const stack = await Stack.start();
  stack.repo.git("config", "receive.maxInputSize", "1m");
  stack.repo.hook("pre-receive", scanFor("aardvark"));
  const rounds = (first: string, second: string) =>
    `if [ $LANEWAY_ROUND = 1 ]; then deliver; ${first}; else ${second}; fi`;
  stack.agent.on("build:large", rounds("head -c 4000000 /dev/urandom > large.bin", "rm large.bin"));
  stack.agent.on("build:word", rounds("echo 'an aardvark' > word.md", "sed -i s/aardvark/otter/ word.md"));

  const tasks = ["large", "word"].map((id) => task(id, { scope: [`${id}.*`], risk: "routine" }));
  const run = await stack.run({ limits: { attempts: 1, deferrals: 0 }, tasks });

  expect(run.state).toBe("done");
  expect(await codesOf(stack, run.id, "build", "large")).toEqual(["change.undeliverable", "built"]);
  expect(stack.agent.prompts("build:large")[1]).toMatch(/likely cause is large\.bin[^]*exceeds maximum allowed size/);
  expect(stack.agent.prompts("build:word")[1]).toContain("Forbidden word in word.md");
  expect(stack.repo.files()).toEqual(["README.md", "large.txt", "word.md", "word.txt"]);
  expect(stack.repo.read("word.md")).toBe("an otter");
  expect(everyObject(stack)).not.toContain("aardvark");
  expect(stack.repo.laneRefs()).toEqual([]);
});

test("what the remote does take of a refused change is saved for another worker, whose target has moved on", async () => {
  const stack = await Stack.start();
  stack.repo.hook("pre-receive", scanFor("aardvark"));
  stack.agent.on("build", "deliver; echo aardvark > a.md");
  const run = await stack.run({ limits: { refine_rounds: 0 }, tasks: [task("a", { scope: ["a.*"] })] });
  expect(run.task.a!.reason).toMatchObject({ code: "change.undeliverable" });
  expect(stack.repo.files(run.task.a!.work!)).toEqual(["README.md", "a.txt"]);

  await stack.service("lane-worker").stop();
  await stack.start("lane-worker");
  stack.repo.push("laneway/work", { "later.txt": "" });
  stack.agent.on("build", report({ summary: "Nothing is left to remove" }));
  await stack.client.retry(run.id, "a");
  expect((await stack.rest(run.id)).state).toBe("done");
  expect(stack.repo.files()).toEqual(["README.md", "a.txt", "later.txt"]);
});

test("a refused checkpoint costs nothing when the agent removes the file by itself", async () => {
  const stack = await Stack.start();
  stack.repo.hook(
    "pre-receive",
    `${scanFor("aardvark").replace("&& exit 1", `&& touch ${stack.agent.dir}/signals/refused && exit 1`)}`,
  );
  stack.agent.on("build", "echo aardvark > a.txt; await refused; echo otter > a.txt");
  const run = await stack.run({ limits: { checkpoint: "100ms", refine_rounds: 0 }, tasks: [task("a")] });
  expect([run.state, stack.repo.read("a.txt")]).toEqual(["done", "otter"]);
});

test("a remote that hangs up on a large push without a word is not taken for one that is down", async () => {
  const stack = await Stack.start();
  stack.repo.hook("pre-receive", "read -r old new ref; ! git cat-file -e $new:a.bin 2>/dev/null || kill -KILL $PPID");
  stack.agent.on(
    "build",
    "if [ $LANEWAY_ROUND = 1 ]; then deliver; head -c 2000000 /dev/zero > a.bin; else rm a.bin; fi",
  );
  const run = await stack.run({ limits: { deferrals: 0 }, tasks: [task("a", { scope: ["a.*"], risk: "routine" })] });
  expect(await codesOf(stack, run.id, "build")).toEqual(["change.undeliverable", "built"]);
  expect(stack.repo.files()).toEqual(["README.md", "a.txt"]);
});

test("a checkpoint that arrived although its push failed is built on", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", "signal started; await hooked; deliver first; await arrived; deliver second");
  const run = await stack.submit({ limits: { checkpoint: "100ms", deferrals: 0 }, tasks: [task("a")] });
  await stack.agent.signalled("started");
  // The remote takes the push, and is gone before it answers, for as long as the push is tried again.
  const { url } = stack.repo;
  stack.repo.hook(
    "reference-transaction",
    `[ $1 = committed ] || exit 0; rm $0; mv ${url} ${url}.away; kill -KILL $PPID`,
  );
  stack.agent.signal("hooked");
  const [build] = await lanesOf(stack, run, "build");
  await until(async () => (await stack.client.log(run, build!.id)).includes("a checkpoint failed"));
  stack.agent.signal("arrived");
  renameSync(`${url}.away`, url);

  expect((await stack.rest(run)).state).toBe("done");
  expect(stack.repo.read("a.txt")).toBe("first\nsecond");
});

test("a rule that starts while a task is in review sends it back from the landing", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", "if [ $LANEWAY_ROUND = 1 ]; then echo aardvark > a.txt; else echo otter > a.txt; fi");
  stack.agent.on("review", `signal reviewing; await go; ${report({ verdict: "accept" })}`);
  const run = await stack.submit({ tasks: [task("a")] });
  await stack.agent.signalled("reviewing");
  stack.repo.hook("pre-receive", "read -r old new ref; ! git grep -l aardvark $new 2>/dev/null");
  stack.agent.signal("go");

  expect((await stack.rest(run)).state).toBe("done");
  expect(stack.agent.prompts("build")[1]).toContain("refuses to land the change");
  expect(stack.repo.read("a.txt")).toBe("otter");
});

test("a rule for branches alone sends back the one task that breaks it, and the others land", async () => {
  const stack = await Stack.start();
  stack.repo.hook("pre-receive", scanFor("aardvark", "refs/heads/*"));
  stack.agent.on("build:a", "if [ $LANEWAY_ROUND = 1 ]; then echo aardvark > a.txt; else echo otter > a.txt; fi");

  const run = await stack.run({ tasks: ["a", "b"].map((id) => task(id, { risk: "routine" })) });

  expect([run.state, stack.repo.read("a.txt"), stack.repo.read("b.txt")]).toEqual(["done", "otter", "b"]);
  expect(stack.agent.prompts("build:a")[1]).toContain("Forbidden word in a.txt");
  expect(stack.agent.prompts("build:b")).toHaveLength(1);
  expect(stack.repo.git("branch", "--list", "laneway-ci/*")).toBe("");
});

test("a remote that comes to refuse every lane ref is not blamed on the builder", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", "signal started; await go; deliver");
  const run = await stack.submit({ limits: { deferrals: 1 }, tasks: [task("a")] });
  await stack.agent.signalled("started");
  stack.repo.hook("pre-receive", ONLY_BRANCHES);
  stack.agent.signal("go");

  const { reason } = (await stack.rest(run)).task.a!;
  expect(reason).toMatchObject({ code: "git.failed", message: expect.stringContaining("LANEWAY_LANE_REFS") });
  expect(stack.agent.prompts("build")).toHaveLength(1);
});

test("a remote that takes only branches is found before any agent starts, and LANEWAY_LANE_REFS mends it", async () => {
  const stack = await Stack.start();
  stack.repo.hook("pre-receive", ONLY_BRANCHES);
  const { id, reason } = await stack.run({ target: undefined, title: undefined, tasks: [task("a")] });
  expect(reason).toMatchObject({ code: "refs.refused", message: expect.stringMatching(/LANE_REFS=.*Branches only/s) });
  expect(stack.agent.prompts("build")).toEqual([]);

  for (const name of ["lane-worker", "reviewer"] as const) {
    await stack.service(name).stop();
    await stack.start(name, { LANEWAY_LANE_REFS: "refs/heads/laneway" });
  }
  await stack.client.resume(id);
  const { state, target } = await stack.rest(id);
  expect([state, target]).toEqual(["done", `laneway/${id}`]);
  expect(refs(stack)).toEqual([`refs/heads/${target}`, "refs/heads/main"]);
});

test("a run that has only a goal finds that out before its planner starts", async () => {
  const stack = await Stack.start();
  stack.repo.hook("pre-receive", ONLY_BRANCHES);
  const { reason } = await stack.run({ goal: "Round the totals" });
  expect([reason?.code, stack.agent.prompts("plan")]).toEqual(["refs.refused", []]);
});

test("work that was saved before LANEWAY_LANE_REFS was set is still found, and tidied away", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", "deliver first; exit 1");
  const { id } = await stack.run({ limits: { attempts: 1 }, tasks: [task("a")] });
  expect(stack.repo.laneRefs()).toHaveLength(1);

  for (const name of ["lane-worker", "reviewer"] as const) {
    await stack.service(name).stop();
    await stack.start(name, { LANEWAY_LANE_REFS: "refs/heads/lanes/" });
  }
  stack.agent.on("build", "deliver second");
  await stack.client.retry(id, "a");
  expect((await stack.rest(id)).state).toBe("done");
  expect(stack.repo.read("a.txt")).toBe("first\nsecond");
  expect(refs(stack)).toEqual(["refs/heads/laneway/work", "refs/heads/main"]);
});
