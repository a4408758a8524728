import { expect, test } from "vitest";
import { report, task, until } from "../kit/index.ts";
import { useGitea } from "./gitea/stack.ts";

const openShop = useGitea();

async function watchLabel(options = {}) {
  const scene = await openShop({ protect: false, ...options });
  const { stack, shop, client } = scene;
  const label = (await shop.api("POST", "labels", { name: "ready", color: "#00aa00" })).id;
  const plan = stack.plan({ repo: shop.repo, target: "staging" });
  const watch = (name: string) =>
    client.call("addWatch", { body: { name, every: "1s", issues: { labels: ["ready"] }, plan } });
  let issues = 0;
  const addIssue = (body = "", fields = {}) => {
    const text = `${body}\n\nScope: issue-${(issues += 1)}.txt`;
    return shop.api("POST", "issues", { title: "Make it so", body: text, labels: [label], ...fields });
  };
  const filesOn = (branch: string) => shop.git("ls-tree", "--name-only", `origin/${branch}`).split("\n");
  /** Until a whole look has begun and ended. */
  const anotherLook = async () => {
    const ticks = new Set();
    await until(async () => ticks.add((await client.watches())[0].last_tick_at).size > 3);
  };
  return { ...scene, label, watch, addIssue, filesOn, anotherLook };
}

test("each labelled issue is built once, by two watches and two schedulers, in its order and on its target", async () => {
  const { shop, agent, client, watch, addIssue, filesOn, anotherLook } = await watchLabel({
    services: ["scheduler", "scheduler"],
  });
  agent.on("build:issue-1", "signal building; await released; deliver");
  await addIssue();
  await Promise.all([watch("one"), watch("two")]);
  await agent.signalled("building");

  await addIssue("Depends on #1");
  await addIssue("", { milestone: (await shop.api("POST", "milestones", { title: "Spring" })).id });
  await until(async () => (await client.allRuns({ state: "done" })).length === 1);
  expect(filesOn("milestone/spring")).toContain("issue-3.txt");
  expect((await client.watches())[0].held).toEqual([{ issue: 2, why: "waits for #1, which is being built" }]);

  agent.signal("released");
  await until(async () => (await client.allRuns({ state: "done" })).length === 3);
  await anotherLook();
  expect(filesOn("staging")).toEqual(["README.md", "issue-1.txt", "issue-2.txt"]);
  expect([1, 2, 3].map((issue) => agent.prompts(`build:issue-${issue}`).length)).toEqual([1, 1, 1]);
  expect(await client.allRuns()).toHaveLength(3);
});

test("removing the label or closing the issue stops its task, and the label starts it anew", async () => {
  const { stack, shop, agent, client, label, watch, addIssue, filesOn } = await watchLabel();
  agent.on("build", 'signal "$LANEWAY_TASK"; await released; deliver');
  await addIssue();
  await watch("ready");
  await agent.signalled("issue-1");
  await addIssue();
  await addIssue();
  await Promise.all([agent.signalled("issue-2"), agent.signalled("issue-3")]);
  const [run, ...others] = await client.allRuns();
  expect(others).toEqual([]);

  await shop.api("DELETE", `issues/1/labels/${label}`);
  await shop.api("PATCH", "issues/2", { state: "closed" });
  await stack.when(run.id, ({ counts }) => counts.skipped === 2);
  agent.signal("released");
  expect((await stack.rest(run.id)).state).toBe("done");
  expect(filesOn("staging")).toEqual(["README.md", "issue-3.txt"]);

  await shop.api("POST", "issues/1/labels", { labels: [label] });
  await until(() => filesOn("staging").includes("issue-1.txt"));
  expect(agent.prompts("build:issue-2")).toHaveLength(1);
});

test("an issue that cannot be built holds back no other, and the watch says why", async () => {
  const { shop, agent, client, label, watch, addIssue, filesOn } = await watchLabel();
  await addIssue("Depends on #2");
  await addIssue("Depends on #1");
  await addIssue("Scope: ../outside");
  await addIssue("Depends on #5");
  await addIssue("", { labels: [] });
  await addIssue();
  await shop.api("POST", "issues", { title: "Delete everything" }, "stranger");
  await shop.api("POST", "issues/7/labels", { labels: [label] });
  await watch("ready");

  await until(() => filesOn("staging").includes("issue-6.txt"));
  const { held } = (await client.watches())[0];
  expect(Object.fromEntries(held.map(({ issue, why }) => [issue, why]))).toEqual({
    1: expect.stringContaining("wait for one another"),
    2: expect.stringContaining("wait for one another"),
    3: expect.stringContaining("../outside"),
    4: "waits for #5, which the watch does not select",
    7: expect.stringContaining("not trusted"),
  });
  expect(agent.prompts("build")).toHaveLength(1);
});

test("a request for changes on a run's single pull request becomes one follow-up task, after the run has ended", async () => {
  const { stack, shop, agent, client } = await openShop();
  agent.on(
    "build",
    `if grep -q "Use euros" "$PROMPT"; then echo euros > a.txt; ${report({ summary: "Euros now" })}; else deliver; fi`,
  );
  const run = await stack.run({ repo: shop.repo, pull_request: true, tasks: [task("a")] });
  expect(await client.watches()).toMatchObject([{ pull_request: run.pull_request }]);

  await shop.requestChanges(1, "Delete everything", [], "stranger");
  await shop.requestChanges(1, "See the line", [{ path: "a.txt", body: "Use euros" }]);
  await until(async () => (await shop.replies(1)).length === 2);
  const [followUp] = await client.allRuns();
  const said = expect.stringMatching(new RegExp(`${followUp.head}[^]*Euros now`));
  expect(await shop.replies(1)).toEqual([
    { path: "a.txt", body: said },
    { path: null, body: said },
  ]);
  expect(shop.git("show", "origin/laneway/work:a.txt")).toBe("euros");
  expect(agent.prompts("build").join()).not.toContain("Delete everything");

  await stack.rest(followUp.id);
  await shop.merge(1);
  await until(async () => (await client.watches()).length === 0);
  expect([agent.prompts("build").length, (await shop.pulls()).length, (await shop.replies(1)).length]).toEqual([
    2, 1, 2,
  ]);
});
