import { expect, test } from "vitest";
import { report, task, until } from "../kit/index.ts";
import { useGitea, useGiteaServer } from "./gitea/stack.ts";
import { nightShift } from "./night-shift.ts";
import { GiteaShop } from "./shop.ts";

const gitea = useGiteaServer();
const openShop = useGitea(gitea);

async function perTask(options = {}) {
  const scene = await openShop(options);
  const { stack, shop } = scene;
  const submit = (fields: object) =>
    stack.submit({ repo: shop.repo, target: "staging", pull_request: "per_task", ...fields });
  const waitsFor = (run: string, id: string, words: string) =>
    stack.when(run, ({ task: now }) => now[id]!.reason?.message.includes(words));
  return { ...scene, submit, waitsFor };
}

test("a stack of three is seen through to a protected branch, whatever is killed", { timeout: 300_000 }, async () => {
  const pulls = await nightShift(gitea().url, (cluster) => GiteaShop.open(cluster, gitea()));
  expect(pulls).toEqual(["a merged", "b merged", "c merged"]);
});

test.each(["merge", "rebase", "rebase-merge"])(
  "a stack reaches the default branch by the method %s, with its branches deleted",
  async (method) => {
    const { stack, shop, agent, submit } = await perTask();
    const run = await submit({ target: "main", tasks: [task("a"), task("b", { depends_on: ["a"] })] });
    await shop.pullOf("b");
    shop.push("main", { "other.txt": "Meanwhile.\n" });
    await shop.merge((await shop.pullOf("a")).number, method, true);

    const b = await shop.pullOf(
      "b",
      (pull) => pull.state === "open" && pull.base === "main" && shop.filesOf(pull).join() === "b.txt",
    );
    await shop.merge(b.number, method, true);
    expect(await stack.rest(run)).toMatchObject({
      state: "done",
      counts: { landed: 2 },
      head: shop.git("rev-parse", "origin/main"),
    });
    expect(shop.git("ls-tree", "--name-only", "origin/main").split("\n")).toEqual([
      "README.md",
      "a.txt",
      "b.txt",
      "other.txt",
    ]);
    expect(agent.prompts("build")).toHaveLength(2);
  },
);

test.each(["merge", "rebase", "rebase-merge"])("a revert undoes every round, after the method %s", async (method) => {
  const { stack, shop, agent, client, submit } = await perTask();
  agent.on("build:a", "if [ -e a.txt ]; then echo more > more.txt; else deliver; fi");
  const run = await submit({ target: "main", tasks: [task("a", { scope: ["a.txt", "more.txt"] })] });
  const a = await shop.pullOf("a");
  await shop.comment(a.number, "/laneway Add more.");
  await until(async () => (await shop.replies(a.number)).length === 1);
  const before = shop.push("main", { "other.txt": "Meanwhile.\n" });
  await shop.merge(a.number, method);
  await stack.rest(run);
  const landed = shop.git("rev-list", "--first-parent", `${before}..origin/main`).split("\n");

  await client.revert(run, "a");
  const { head } = await shop.pullOf("revert-a");
  expect(shop.git("diff", "--name-only", before, head)).toBe("");
  expect(shop.git("log", "-1", "--format=%B", head).match(/(?<=^This reverts commit )\w+/gm)).toEqual(landed);
});

test.each(["between", "after"])("a revert says what it leaves, with a person's commit %s the rounds", async (place) => {
  const { stack, shop, agent, client, submit } = await perTask();
  agent.on("build:a", "if [ -e a.txt ]; then echo more > more.txt; else deliver; fi");
  const run = await submit({ target: "main", tasks: [task("a", { scope: ["a.txt", "more.txt"] })] });
  const a = await shop.pullOf("a");
  const persons = shop.push(a.branch, { "notes.txt": "By hand.\n" });
  await stack.when(run, ({ task: now }) => now.a!.work === persons);
  if (place === "between") {
    await shop.comment(a.number, "/laneway Add more.");
    await until(async () => (await shop.replies(a.number)).length === 1);
  }
  await shop.merge(a.number, "rebase");
  await stack.rest(run);

  await client.revert(run, "a");
  const { number } = await shop.pullOf("revert-a");
  const left = shop.git("log", "-1", "--format=%H", "origin/main", "--", "a.txt");
  expect((await shop.api("GET", `pulls/${number}`)).body).toContain(`${left.slice(0, 12)} is of the same task`);
});

test.each(["alone", "under a person's", "amended by a person", "on a person's"])(
  "a push that was never reported gives way to the builder's later work: %s",
  async (kind) => {
    const { shop, agent, client, submit } = await perTask();
    const write = "echo draft > a.txt; echo draft > draft.txt";
    const isRound = kind === "on a person's";
    let hold = isRound ? undefined : shop.holdNextPush();
    agent.on("build:a", isRound ? "deliver" : write);
    const run = await submit({ tasks: [task("a", { scope: ["a.txt", "draft.txt"] })] });
    const branch = `laneway-pr/${run}/1-a`;
    const notes = { "notes.txt": "By hand.\n" };
    if (hold === undefined) {
      const { number } = await shop.pullOf("a");
      agent.on("build:a", `signal mending; await go; ${write}`);
      await shop.comment(number, "/laneway Say it differently.");
      await agent.signalled("mending");
      shop.push(branch, notes);
      hold = shop.holdNextPush();
      agent.signal("go");
    }
    await hold.reached();
    const unreported = shop.git("rev-parse", `origin/${branch}`);
    if (kind === "under a person's" || kind === "amended by a person") shop.push(branch, notes);
    if (kind === "amended by a person") {
      shop.git("reset", "--soft", unreported);
      shop.git("commit", "--amend", "--no-edit");
      shop.git("push", "--force", "origin", `HEAD:refs/heads/${branch}`);
    }
    const tip = shop.git("rev-parse", `origin/${branch}`);

    agent.on("build:a", "rm -f draft.txt; echo final > a.txt");
    await client.call("tellTask", { run, task: "a", body: { text: "Drop the draft." } });
    hold.release();
    const pull = await shop.pullOf("a", ({ head }) => shop.git("show", `${head}:a.txt`) === "final");
    expect(shop.filesOf(pull)).toEqual(kind === "alone" ? ["a.txt"] : ["a.txt", "notes.txt"]);
    expect(shop.git("rev-parse", `${pull.head}^`)).toBe(tip);
    // A conflict with the unreported push would have taken one more.
    expect(agent.prompts("build:a")).toHaveLength(isRound ? 3 : 2);
  },
);

test("`merge: auto` waits for the forge's rules and for CI, and is refused for the default branch", async () => {
  const { stack, shop, agent, submit, waitsFor } = await perTask();
  const refused = await stack.rest(await submit({ target: "main", merge: "auto", tasks: [task("a")] }));
  expect(refused.reason).toMatchObject({ code: "target.default_branch" });
  expect(agent.prompts("build")).toEqual([]);

  const run = await submit({ merge: "auto", tasks: [task("a")] });
  const { number, head } = await shop.pullOf("a");
  await waitsFor(run, "a", "The forge says");
  await shop.report(head, "pending");
  await waitsFor(run, "a", "CI is still running");
  await shop.approve(number);
  await shop.report(head, "success");
  expect((await stack.rest(run)).task.a).toMatchObject({
    outcome: "landed",
    commit: shop.git("rev-parse", "origin/staging"),
  });
});

test("a conflict with the target is a round, on top of what a person has pushed", async () => {
  const { stack, shop, agent, submit } = await perTask({ protect: false });
  agent.on("build:a", "if [ -e a.txt ]; then echo both > a.txt; else deliver; fi");
  const run = await submit({ tasks: [task("a")] });
  const a = await shop.pullOf("a");
  const persons = shop.push(a.branch, { "notes.txt": "By hand.\n" });
  await stack.when(run, ({ task: now }) => now.a!.work === persons);
  const theirs = shop.push("staging", { "a.txt": "theirs\n" });

  const mended = await shop.pullOf("a", ({ head }) => ![a.head, persons].includes(head));
  expect(shop.git("log", "-1", "--format=%P", mended.head)).toBe(`${persons} ${theirs}`);
  expect(shop.filesOf(mended)).toEqual(["a.txt", "notes.txt"]);
  await shop.merge(a.number);
  expect((await stack.rest(run)).state).toBe("done");
  expect(shop.git("show", "origin/staging:a.txt")).toBe("both");
});

test("what a person pushes during a round is kept, and goes to the builder if it conflicts", async () => {
  const { shop, agent, submit } = await perTask();
  agent.on(
    "build:a",
    `if grep -q '<<<<' a.txt; then echo both > a.txt; elif [ -e a.txt ]; then signal mending; await go; echo ours > a.txt; else deliver; fi`,
  );
  await submit({ tasks: [task("a")] });
  const a = await shop.pullOf("a");
  await shop.comment(a.number, "/laneway Say it differently.");
  await agent.signalled("mending");
  const persons = shop.push(a.branch, { "a.txt": "theirs\n", "notes.txt": "By hand.\n" });
  agent.signal("go");

  const { head } = await shop.pullOf("a", (pull) => ![a.head, persons].includes(pull.head));
  expect(shop.git("rev-parse", `${head}^`)).toBe(persons);
  expect(["a.txt", "notes.txt"].map((file) => shop.git("show", `${head}:${file}`))).toEqual(["both", "By hand."]);
  await until(async () => (await shop.replies(a.number)).length === 1);
});

test("a question is answered without a commit, and CI that is red on the target too starts no round", async () => {
  const { shop, agent, submit, waitsFor } = await perTask();
  agent.on(
    "build:a",
    `if [ -e a.txt ]; then ${report({ summary: "It has to be so, for the tax." })}; else deliver; fi`,
  );
  const run = await submit({ tasks: [task("a")] });
  const a = await shop.pullOf("a");
  await shop.comment(a.number, "/laneway Why so?");
  const [reply] = await until(async () =>
    (await shop.replies(a.number)).length > 0 ? shop.replies(a.number) : undefined,
  );
  expect(reply.body).toContain("for the tax");

  for (const commit of [shop.git("rev-parse", "origin/staging"), a.head]) await shop.report(commit, "failure");
  await waitsFor(run, "a", "as it is without this change");
  expect(await shop.pullOf("a")).toMatchObject({ head: a.head });
  expect(agent.prompts("build:a")).toHaveLength(2);
});

test("a closed pull request parks its task, a retry opens another, and a skip closes that", async () => {
  const { stack, shop, client, submit } = await perTask();
  const run = await submit({ tasks: [task("a"), task("b", { depends_on: ["a"] })] });
  const [a, b] = [await shop.pullOf("a"), await shop.pullOf("b")];
  await shop.api("PATCH", `pulls/${a.number}`, { state: "closed" });
  await stack.when(run, ({ task: now }) => now.a!.reason?.code === "pull_request.closed");

  await client.call("retryTask", { run, task: "a", body: {} });
  const again = await shop.pullOf("a");
  expect(again.number).not.toBe(a.number);
  await client.call("skipTask", { run, task: "a", body: { dependents: "run" } });
  await shop.pullOf("a", ({ state }) => state === "closed");

  await shop.pullOf("b", (pull) => pull.base === "staging" && shop.filesOf(pull).join() === "b.txt");
  await shop.approve(b.number);
  await shop.merge(b.number);
  expect((await stack.rest(run)).tasks.map(({ outcome }) => outcome)).toEqual(["skipped", "landed"]);
  expect(shop.git("ls-tree", "--name-only", "origin/staging").split("\n")).toEqual(["README.md", "b.txt"]);
});

test("the forge's signed webhook brings the next look forward, and an unsigned one is turned away", async () => {
  const secret = "a-secret-for-the-forge";
  const { stack, shop, submit, waitsFor } = await perTask({
    protect: false,
    env: { LANEWAY_FORGE_POLL: "1h", LANEWAY_FORGE_WEBHOOK_SECRET: secret },
  });
  const url = `${stack.gatewayUrl}/forge/webhook`;
  const forged = await fetch(url, {
    method: "POST",
    body: "{}",
    headers: { "x-hub-signature-256": `sha256=${"0".repeat(64)}` },
  });
  expect([forged.status, (await forged.json()).code]).toEqual([401, "signature.invalid"]);

  const config = { url, secret, content_type: "json" };
  await shop.api("POST", "hooks", { type: "gitea", active: true, events: ["pull_request", "status"], config });
  const run = await submit({ tasks: [task("a")] });
  const a = await shop.pullOf("a");
  await waitsFor(run, "a", "a person to merge it");
  await shop.report(a.head, "pending");
  await waitsFor(run, "a", "CI is still running");
  await shop.merge(a.number);
  expect((await stack.rest(run)).state).toBe("done");
  expect((await stack.client.time(run)).spent_ms.people).toBeGreaterThan(0);
});
