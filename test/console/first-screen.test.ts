import { Client } from "@laneway/client";
import { expect, test } from "vitest";
import { report, Stack, task } from "../kit/index.ts";
import { badge, button, expectInSight, expectText, openPage, region, signInLink } from "./browser.ts";

const ASKS = report({ status: "blocked", question: "Which currency?\n".repeat(30), cost_usd: 0.5 });

test("a laptop's first screen holds every run that needs a person, what has landed and the cost", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", `case "$LANEWAY_TASK" in ask*) ${ASKS};; *) deliver;; esac`);
  const asking = (count) => Array.from({ length: count }, (_, n) => task(`ask${n}`));
  const plans = {
    Landed: { tasks: [task("a"), task("b")] },
    Early: { tasks: asking(1) },
    Spent: { limits: { cost_usd: 0.25 }, parallel: 1, tasks: asking(2) },
    Crowded: { tasks: asking(8) },
  };
  await Promise.all(Object.entries(plans).map(([title, plan]) => stack.run({ title, target: title, ...plan })));
  await stack.submit({ title: "Proposed", approval: "required", tasks: [task("c")] });
  const page = await openPage(signInLink(stack), { viewport: { width: 1280, height: 800 } });

  await expectText(region(page, "Totals"), "Needs you12Landed2Cost$5.00");
  await expectText(region(page, "Needs you"), /See all 8 that need you/);
  for (const title of ["Early", "Spent", "Crowded", "Proposed"])
    await expectInSight(page.getByRole("article", { name: title }).locator("a, button").last());
  await expectInSight(region(page, "Finished").getByText("2 of 2 done"));
});

test("typed text outlives another task's question, a reload and the Back button, and a blank answer is not sent", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", `await more; ${ASKS}`);
  stack.agent.on("build:last", ASKS);
  const earlier = ["a", "b", "c", "d", "e"].map((id) => task(id));
  const run = await stack.submit({ tasks: [...earlier, task("last", { priority: 0 })] });
  const page = await openPage(signInLink(stack, `runs/${run}`));
  const answer = page.getByRole("listitem", { name: "last" }).getByLabel("Your answer");
  const sent = [];
  page.on("request", (request) => request.method() === "POST" && sent.push(request.url()));

  await answer.fill("  \n ");
  await button(page, "Answer and retry").click();
  await answer.fill("Euros, and");
  stack.agent.signal("more");
  await expectText(region(page, "Needs you"), "See all 6");
  await page.keyboard.type(" round down");
  expect(await answer.inputValue()).toBe("Euros, and round down");
  expect(sent).toEqual([]);
  await expect(stack.client.retry(run, "last", { note: " " })).rejects.toThrow("must not be empty");

  await page.getByRole("link", { name: "New run" }).click();
  await page.getByLabel("Plan, in YAML or JSON").fill("title: Kept");
  await page.reload();
  await page.goBack();
  await page.goForward();
  expect(await page.getByLabel("Plan, in YAML or JSON").inputValue()).toBe("title: Kept");
  await page.goto(signInLink(stack, `runs/${run}/tasks/last`));
  expect(await page.getByLabel("Your answer").inputValue()).toBe("Euros, and round down");

  await button(page, "Sign out").click();
  expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
});

test("a paused run's tasks look stopped, and the keyboard keeps its place", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", "signal begun; await never");
  const run = await stack.submit({ tasks: [task("a")] });
  await stack.agent.signalled("begun");
  const page = await openPage(signInLink(stack, `runs/${run}`));
  await expectText(region(page, "Task graph"), "Building");

  await button(page, "Pause").press("Enter");
  await expectText(badge(page), "Paused");
  await expectText(region(page, "Task graph"), "Stopped");
  await expectText(region(page, "Progress"), "Stopped1");
  expect(await page.locator('[data-icon="working"]').count()).toBe(0);
  expect(await page.evaluate(() => document.activeElement.textContent)).toBe("SettingsCancel run");
});

test("a gateway that hangs is noticed, and the page catches up once it answers again", async () => {
  const stack = await Stack.start({ services: [] });
  const run = await stack.submit({ tasks: [task("a")] });
  const page = await openPage(signInLink(stack, `runs/${run}`));
  await expectText(badge(page), "Queued");

  const held = [];
  await page.route("**/v1/**", (route) => void held.push(route));
  await expectText(page.getByRole("alert"), "The gateway is not answering");
  await stack.client.pause(run);
  await page.route("**/v1/**", (route) => route.continue());
  await held.findLast((route) => route.request().url().endsWith(run)).continue();
  await expectText(badge(page), "Paused");
  await page.getByRole("alert").waitFor({ state: "detached" });
});

test("watches and statistics have their place, and take none where there is nothing to show", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", `deliver; ${report({ status: "changed", cost_usd: 2 })}`);
  await stack.run({ tasks: [task("a")] });
  const page = await openPage(signInLink(stack));
  await expectText(region(page, "Finished"), "1 of 1 done");
  expect(await region(page, "Watches").count()).toBe(0);

  const plan = stack.plan({ tasks: [task("b")] });
  await stack.client.call("addWatch", { body: { name: "yearly", cron: "0 3 29 2 *", plan } });
  await expectText(region(page, "Watches"), /yearly.*0 3 29 2 \*/);
  await button(page, "Remove").click();
  await button(page, "Remove the watch").click();
  await region(page, "Watches").waitFor({ state: "detached" });
  expect(await stack.client.watches()).toEqual([]);

  await page.getByRole("link", { name: "Statistics" }).click();
  await expectText(page.getByRole("row"), /1100% of 1\$2\.00\$2\.00/);
  expect(await region(page, "Your budgets").count()).toBe(0);
});

test("someone who has a budget sees what is left of it", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", `deliver; ${report({ status: "changed", cost_usd: 2 })}`);
  const budget = { cost_usd: 50, per: "month" };
  const { token } = await stack.client.createToken({ name: "ci", role: "submitter", budget });
  const { id } = await new Client({ url: stack.gatewayUrl, token }).submit(stack.plan({ tasks: [task("a")] }));
  await stack.rest(id);

  const page = await openPage(signInLink(stack, "", token));
  await page.getByRole("link", { name: "Statistics" }).click();
  await expectText(region(page, "Your budgets"), "ci has spent $2.00 of $50.00 a month.");
});

test("an old sign-in link leaves a good session alone, and a good one replaces it", async () => {
  const stack = await Stack.start({ services: [] });
  const { token } = await stack.client.createToken({ name: "guest", role: "viewer" });
  const page = await openPage(signInLink(stack));
  await expectText(page.getByRole("main"), "No runs yet");

  const refused = page.waitForResponse((response) => response.status() === 401);
  await page.goto(signInLink(stack, "stats", "from-an-earlier-start"));
  await refused;
  await page.reload();
  await expectText(page.getByRole("banner"), "admin");
  await page.goto(signInLink(stack, "", token));
  await expectText(page.getByRole("banner"), "guest");
});
