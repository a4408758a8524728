import { expect, test } from "vitest";
import { report, Stack, TARGET, task } from "../kit/index.ts";
import { badge, button, expectText, openPage, signInLink } from "./browser.ts";

const ASKS_ONCE = `grep -q Euros "$PROMPT" && deliver || ${report({ status: "blocked", question: "Which currency?", cost_usd: 1.5 })}`;

test("a person answers a parked task from the list of runs, by keyboard, and approves a critical one", async () => {
  const stack = await Stack.start();
  stack.agent.on("build:price", ASKS_ONCE);
  const { id: run, task: parked } = await stack.run({ tasks: [task("price"), task("vault", { risk: "critical" })] });
  const page = await openPage(signInLink(stack));

  const waiting = page.getByRole("region", { name: "Needs you" });
  await expectText(waiting, /\$1\.50.*Which currency\?/);
  await page.getByRole("link", { name: "price" }).focus();
  await page.keyboard.press("Tab");
  await page.keyboard.type("Euros");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await stack.when(run, ({ task: { price } }) => price!.outcome === "landed");
  expect(stack.agent.prompts("build:price").at(-1)).toContain("Euros");

  await page.getByRole("link", { name: "Read the change" }).click();
  await expectText(page.getByRole("region", { name: "Change" }), "+vault");
  await button(page, `Approve ${parked.vault!.work!.slice(0, 8)}`).click();
  await expectText(badge(page), "Landed");
  expect(stack.repo.git("show", `${TARGET}:vault.txt`)).toBe("vault");
});

test("a run whose tasks were skipped is not shown as green, and they can be listed", async () => {
  const stack = await Stack.start();
  stack.agent.on("build:price", ASKS_ONCE);
  const { id: run } = await stack.run({ tasks: [task("a"), task("price"), task("tax", { depends_on: "price" })] });
  await stack.client.skip(run, "price", { dependents: "skip" });
  const page = await openPage(signInLink(stack));

  await expectText(page.getByRole("region", { name: "Finished" }), "1 landed, 2 skipped");
  await page.goto(`${stack.gatewayUrl}/#/runs/${run}?view=tasks`);
  await expectText(page.getByRole("region", { name: "Progress" }), /Done1 of 3Landed1.*Skipped2/);
  expect(await badge(page).locator(".badge").getAttribute("data-tone")).toBe("idle");
  await page.getByRole("link", { name: "Skipped 2" }).click();
  await expectText(page.getByRole("rowheader").locator("code"), /^price\ntax$/);
});

test("a pasted plan is previewed, started, approved and steered", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", 'echo "Thinking about $LANEWAY_TASK"; await "$LANEWAY_TASK"; echo Still here; await never');
  const tasks = [task("a"), task("b", { scope: "a.txt" }), task("c", { depends_on: "b" })];
  const plan = stack.plan({ approval: "required", parallel: 1, tasks });
  const page = await openPage(signInLink(stack, "new"));

  await page.getByLabel("Plan, in YAML or JSON").fill("title: Work\nparalel: 2");
  await button(page, "Preview").click();
  await expectText(page.getByRole("alert"), /Line 2:.*parallel/);
  expect(await button(page, "Start the run").isDisabled()).toBe(true);
  await page.getByLabel("Plan, in YAML or JSON").fill(JSON.stringify(plan));
  await button(page, "Preview").click();
  await expectText(page.getByRole("region", { name: "How it would run" }), /Tasks3Waves3.*b waits for a/);
  await button(page, "Start the run").click();

  // A plan that changes under its reader has to be read again.
  await button(page, "Approve the plan").waitFor();
  const { id: run } = (await stack.client.allRuns())[0]!;
  await stack.client.amend(run, { ...plan, context: "Slipped in later." });
  await button(page, "Show the new plan").waitFor();
  expect(await button(page, "Approve the plan").count()).toBe(0);
  await button(page, "Show the new plan").click();
  await expectText(page.getByRole("region", { name: "Plan" }), "Slipped in later.");
  await button(page, "Approve the plan").click();

  await page.getByRole("link", { name: /^(a|b) Building/ }).click();
  await expectText(page.getByRole("log"), "Thinking about");
  for (const id of ["a", "b"]) stack.agent.signal(id);
  await expectText(page.getByRole("log"), "Still here");
  await page.goBack();

  await button(page, "Settings").click();
  await page.getByLabel("Tasks in parallel").fill("3");
  await button(page, "Save").click();
  await expectText(page.getByRole("region", { name: "Progress" }), "of 3 places");
  await button(page, "Pause").click();
  await expectText(badge(page), "Paused");
  await button(page, "Resume").click();
  await expectText(badge(page), "Active");

  await page.goto(signInLink(stack, `runs/${run}/tasks/b`));
  await button(page, "Skip").click();
  await expectText(page.getByRole("dialog"), "It is needed by 1 taskc");
  await page.getByLabel("is skipped too").check();
  await button(page, "Skip the task").click();
  await expectText(badge(page), "Skipped");
  await page.getByRole("link", { name: "Work", exact: true }).click();
  await button(page, "Cancel run").click();
  await button(page, "Cancel the run").click();
  await expectText(badge(page), "Cancelled");
  expect((await stack.look(run)).tasks.map(({ state, outcome }) => outcome ?? state)).toEqual([
    "cancelled",
    "skipped",
    "skipped",
  ]);
});

test("a goal is previewed as a plan that needs approval", async () => {
  const stack = await Stack.start({ services: [] });
  const page = await openPage(signInLink(stack, "new?from=goal"));
  await page.getByLabel("Goal", { exact: true }).fill("Export invoices");
  await page.getByLabel("Repository").fill(stack.repo.url);
  const sent = page.waitForRequest("**/v1/plans/preview?*");
  await button(page, "Preview").click();

  await expectText(page.getByRole("main"), "The goal is valid");
  expect(JSON.parse((await sent).postData()!)).toMatchObject({
    goal: "Export invoices",
    repo: stack.repo.url,
    approval: "plan",
  });
});

test("a viewer signs in through the form, sees everything but the buttons, and is signed out once revoked", async () => {
  const stack = await Stack.start();
  stack.agent.on("build:price", ASKS_ONCE);
  const proposed = await stack.submit({ approval: "required", target: "other", tasks: [task("a")] });
  const { id: run } = await stack.run({ tasks: [task("price"), task("vault", { risk: "critical" })] });
  const { token } = await stack.client.createToken({ name: "guest", role: "viewer" });
  const page = await openPage(`${stack.gatewayUrl}/#/runs/${run}`);

  const field = page.getByLabel("Token");
  expect(await field.getAttribute("type")).toBe("password");
  await field.fill("not-the-token");
  await field.press("Enter");
  await expectText(page.getByRole("alert"), "does not accept that token");
  await field.fill(token);
  await field.press("Enter");
  await expectText(page.getByRole("main"), "Which currency?");

  for (const [place, text] of [
    [`runs/${run}/tasks/vault`, "+vault"],
    [`runs/${run}`, "Which currency?"],
    [`runs/${proposed}`, "This plan waits for approval"],
    ["", "Which currency?"],
    ["new", "This token can only look"],
    ["runs/nothing", "nothing"],
  ]) {
    await page.goto(`${stack.gatewayUrl}/#/${place}`);
    await expectText(page.getByRole("main"), text!);
    expect(await page.getByRole("main").locator("button:not(.file-heading), textarea").count(), place).toBe(0);
  }
  expect(await page.getByRole("link", { name: "New run" }).count()).toBe(0);

  await stack.client.revokeToken("guest");
  await page.getByRole("link", { name: "Laneway" }).click();
  await expectText(page.getByRole("alert"), "revoked");
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});
