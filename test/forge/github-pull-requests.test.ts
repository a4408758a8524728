import { expect, test } from "vitest";
import { task, until } from "../kit/index.ts";
import { MockGitHub } from "./github/mock.ts";
import { stackOn } from "./github/stack.ts";
import { nightShift } from "./night-shift.ts";
import { GitHubShop } from "./shop.ts";

test("a stack of three is seen through to a protected branch, whatever is killed", { timeout: 300_000 }, async () => {
  const github = await MockGitHub.start();
  const pulls = await nightShift(github.url, async (cluster) => new GitHubShop(cluster, github));
  expect(pulls).toEqual(["a merged", "b merged", "c merged"]);
});

test("`merge: auto` merges a stack from the bottom, each once it is approved", async () => {
  const github = await MockGitHub.start();
  const stack = await stackOn(github, {}, { LANEWAY_FORGE_POLL: "500ms" });
  const shop = new GitHubShop(stack, github);
  const tasks = [task("a"), task("b", { depends_on: ["a"] })];
  const run = await stack.submit({
    repo: shop.repo,
    target: "staging",
    pull_request: "per_task",
    merge: "auto",
    tasks,
  });
  await shop.approve((await shop.pullOf("b")).number);
  await stack.when(run, ({ task: { a } }) => a!.reason?.message.includes("The forge says"));
  expect((await shop.pulls()).map(({ state }) => state)).toEqual(["open", "open"]);

  await shop.approve((await shop.pullOf("a")).number);
  const { state, tasks: ended } = await stack.rest(run);
  expect(state).toBe("done");
  expect(ended.map(({ commit }) => commit)).toEqual(
    shop.git("rev-list", "--reverse", "origin/main..origin/staging").split("\n"),
  );
});

// It takes twelve minutes, since GitHub's client opens one pull request in three seconds at most.
test(
  "a look at 200 open pull requests that have not changed costs nothing of the rate limit",
  { timeout: 1_200_000 },
  async () => {
    const github = await MockGitHub.start();
    const stack = await stackOn(github, {}, { LANEWAY_FORGE_POLL: "1s" });
    const shop = new GitHubShop(stack, github);
    const tasks = Array.from({ length: 200 }, (_, index) => task(`t${index}`, { risk: "routine" }));
    await stack.submit({ repo: shop.repo, target: "staging", pull_request: "per_task", parallel: 8, tasks });
    for (let opened = 10; opened <= 200; opened += 10) await until(() => github.pulls.length >= opened);

    // Each look reads the list's two pages.
    const looks = () =>
      Math.floor(github.requests.filter((route) => route === "GET /repos/{owner}/{repo}/pulls").length / 2);
    const after = async (more: number) => {
      for (let left = more; left > 0; left -= 1) {
        const seen = looks();
        await until(() => looks() > seen);
      }
      return { requests: github.requests.length, counted: github.counted };
    };
    // By then each of them has been read in full.
    const before = await after(10);
    const now = await after(7);
    console.log(`${now.counted} requests counted in all, and ${(now.requests - before.requests) / 7} sent in a look`);
    expect(now.counted).toBe(before.counted);
    // GitHub also allows no more than 900 requests a minute, conditional or not.
    expect((now.requests - before.requests) / 7).toBeLessThan(250);
  },
);
