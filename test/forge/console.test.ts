import { expect, test } from "vitest";
import { expectText, openPage, region, signInLink } from "../console/browser.ts";
import { lookAt } from "../console/look.ts";
import { task } from "../kit/index.ts";
import { MockGitHub } from "./github/mock.ts";
import { stackOn } from "./github/stack.ts";
import { GitHubShop } from "./shop.ts";

test("the console says what each open pull request waits for, until it is merged", async () => {
  const github = await MockGitHub.start();
  const stack = await stackOn(github, {}, { LANEWAY_FORGE_POLL: "500ms" });
  const shop = new GitHubShop(stack, github);
  const tasks = [task("a"), task("b", { depends_on: ["a"] })];
  const run = await stack.submit({ repo: shop.repo, target: "staging", pull_request: "per_task", tasks });
  const page = await openPage(signInLink(stack, `runs/${run}`));
  const open = region(page, "Pull requests").getByRole("listitem");

  await expectText(open, /^aTo merge.*waits for a person to merge it.*\nbTo merge.*stacked on/);
  const { number } = await shop.pullOf("a");
  expect(await open.first().getByRole("link", { name: "Open on the forge" }).getAttribute("href")).toBe(
    github.pulls[0]!.html_url,
  );
  await lookAt(page, "run-pull-requests");

  await page.goto(signInLink(stack));
  await expectText(region(page, "Under way"), /Waiting for its pull requests to be merged\.To merge/);

  await shop.requestChanges(number, "Say more.", [{ path: "a.txt", body: "This line is too short." }]);
  await stack.when(run, ({ task: { a } }) => a!.round === 2 && a!.reason?.code === "pull_request.open");
  await page.goto(signInLink(stack, `runs/${run}/tasks/a?round=1`));
  await expectText(region(page, "Change"), /Changes asked for on the pull request.*This line is too short/);
  await lookAt(page, "task-pull-request");

  await page.goto(signInLink(stack, `runs/${run}`));
  await shop.merge(number);
  await expectText(open, /^b[^\n]*$/);
});
