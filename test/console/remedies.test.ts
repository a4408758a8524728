import { Client } from "@laneway/client";
import { expect, test } from "vitest";
import { ACCEPT, report, Stack, TARGET, task } from "../kit/index.ts";
import { badge, button, expectInSight, expectText, openPage, region, signInLink } from "./browser.ts";

test("a spent budget offers to raise the limit that stops it, and names no command", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", `deliver; ${report({ status: "changed", cost_usd: 2 })}`);
  const { id: run } = await stack.run({
    parallel: 1,
    limits: { cost_usd: 1, lanes: 3 },
    tasks: [task("a"), task("b")],
  });
  const page = await openPage(signInLink(stack, `runs/${run}`));
  const reason = region(page, "Why it waits");

  await expectText(region(page, "Progress"), "$2.00 of $1.00");
  expect(await reason.textContent()).not.toContain("laneway");
  expect(await reason.getByRole("button").allTextContents()).toEqual(["Raise the limit"]);
  await button(page, "Raise the limit").click();
  const cost = page.getByLabel("Cost limit in dollars");
  expect(await cost.inputValue()).toBe("1");
  await cost.fill("2");
  expect(await cost.evaluate((field) => field.validity.rangeUnderflow)).toBe(true);
  await cost.fill("50");
  await cost.press("Enter");

  await expectText(reason, "all 3 lanes");
  await button(page, "Raise the limit").click();
  await page.getByLabel("Lane limit").fill("40");
  await button(page, "Raise it and go on").click();
  await expectText(badge(page), "Done");
});

test("an open breaker is mended by editing the plan, and none of its tasks is left parked", async () => {
  const stack = await Stack.start();
  const setup = String.raw`printf '\033[31mno such tool\033[0m'; exit 3`;
  const { id: run } = await stack.run({
    setup,
    breaker: { errors: 2 },
    limits: { attempts: 1 },
    tasks: [task("a"), task("b")],
  });
  const page = await openPage(signInLink(stack, `runs/${run}`));
  await expectText(region(page, "Why it waits"), "breaker.open");
  expect(await page.getByRole("main").textContent()).not.toContain("\u001b");

  await page.getByRole("link", { name: "Edit the plan" }).click();
  const field = page.getByLabel("Plan, in YAML or JSON");
  await field.fill((await field.inputValue()).replace("exit 3", "exit 0"));
  await button(page, "Save the plan").click();
  await expectText(region(page, "Progress"), "Landed2");
});

test("a task is retried with a wider scope, and another is taken over and handed in", async () => {
  const stack = await Stack.start();
  stack.agent.on("build:wide", "deliver; echo more > extra.txt");
  stack.agent.on("build:mine", "signal begun; await never");
  const run = await stack.submit({ limits: { refine_rounds: 0 }, tasks: [task("wide"), task("mine")] });
  const page = await openPage(signInLink(stack, `runs/${run}/tasks/wide`));
  await button(page, "Edit").click();
  await page.getByLabel("Scope").fill("wide.txt\n extra.txt \n");
  await button(page, "Save and retry").click();
  await expectText(badge(page), "Landed");

  await stack.agent.signalled("begun");
  await page.goto(signInLink(stack, `runs/${run}/tasks/mine`));
  await button(page, "Take over").click();
  await button(page, "Stop it for me").click();
  await button(page, "Hand in a commit").click();
  stack.repo.git("branch", "by-hand", TARGET);
  await page.getByLabel("The commit's full id").fill(stack.repo.push("by-hand", { "mine.txt": "by hand\n" }));
  await button(page, "Hand it in").click();
  await expectText(badge(page), "Landed");
  expect(stack.repo.git("show", `${TARGET}:mine.txt`)).toBe("by hand");
});

test("Settings sends only what was changed, and a plan whose limit has moved must be read again", async () => {
  const stack = await Stack.start();
  const run = await stack.submit({ approval: "required", limits: { cost_usd: 5 }, tasks: [task("a")] });
  const page = await openPage(signInLink(stack, `runs/${run}`));
  await button(page, "Approve the plan").waitFor();
  await expectText(region(page, "Terms"), "$5.00");

  await button(page, "Settings").click();
  await stack.client.change(run, { parallel: 7, limits: { cost_usd: 500 } });
  await page.getByLabel("Priority").fill("1");
  const sent = page.waitForRequest((request) => request.method() === "PATCH");
  await button(page, "Save").click();
  expect((await sent).postDataJSON()).toEqual({ priority: 1 });

  await button(page, "Show the new plan").waitFor();
  expect(await button(page, "Approve the plan").count()).toBe(0);
  await button(page, "Show the new plan").click();
  await expectText(region(page, "Terms"), /Parallel7Cost limit\$500\.00/);
});

test("a critical task's commit does not change under its approver, whose note is kept", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", 'echo "round $LANEWAY_ROUND" > vault.txt');
  stack.agent.on("review", report({ verdict: "accept", summary: "The lock holds." }));
  const { id: run, task: first } = await stack.run({ tasks: [task("vault", { risk: "critical" })] });
  const page = await openPage(signInLink(stack, `runs/${run}/tasks/vault`));
  await expectText(region(page, "Needs you"), /The lock holds\..*Approve/);
  await page.getByLabel("What should change").fill("Half a thought");

  stack.agent.on("review", ACCEPT);
  await stack.client.retry(run, "vault", { note: "Someone else's wish." });
  const { vault } = (await stack.when(run, (now) => now.state === "needs_human" && now.task.vault.round === 2)).task;
  await expectText(region(page, "Needs you"), vault.work.slice(0, 8));
  expect(vault.work).not.toBe(first.vault.work);
  expect(await page.getByLabel("Diff", { exact: true }).textContent()).toContain("+round 1");
  expect(await page.getByRole("button", { name: "Approve" }).count()).toBe(0);
  expect(await page.getByLabel("What should change").inputValue()).toBe("Half a thought");

  await button(page, "Show the new change").click();
  await expectText(page.getByLabel("Diff", { exact: true }), "+round 2");
  await button(page, `Approve ${vault.work.slice(0, 8)}`).waitFor();
  // No judge refused round 1, and what came after it can be told apart all the same.
  expect(await stack.client.diff(run, "vault", { since_round: 1 })).toContain("-round 1\n+round 2");
});

test("Preview refuses what Start would, and a lost reply makes no second run", async () => {
  const stack = await Stack.start({ services: [] });
  const { token } = await stack.client.createToken({ name: "narrow", role: "submitter", repos: [stack.repo.url] });
  const page = await openPage(signInLink(stack, "new", token));
  const field = page.getByLabel("Plan, in YAML or JSON");
  const plan = stack.plan({ tasks: [task("a")] });

  await field.fill(JSON.stringify({ ...plan, repo: `${stack.dir}/other.git` }));
  await button(page, "Preview").click();
  await expectText(page.getByRole("alert"), "may not work on");
  await field.fill(JSON.stringify(plan, null, 2));
  await expectText(page.locator(".plan-field pre"), /^1\n2\n3\n/);

  await page.route("**/v1/runs", (route) => route.fetch().then(() => route.abort()));
  await button(page, "Preview").click();
  await button(page, "Start the run").click();
  await expectText(page.getByRole("alert"), "Cannot reach");
  await page.unroute("**/v1/runs");
  await page.reload();
  await button(page, "Preview").click();
  await button(page, "Start the run").click();
  await expectText(badge(page), "Queued");
  expect(await stack.client.allRuns()).toHaveLength(1);
});

test("on a phone, a turned page starts at its top and no two labels of the time scale overlap", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", "await never");
  const run = await stack.submit({ parallel: 1, tasks: Array.from({ length: 100 }, (_, n) => task(`t${n}`)) });
  const page = await openPage(signInLink(stack, `runs/${run}?view=tasks`), { viewport: { width: 360, height: 700 } });
  await button(page, "Next").click();
  await expectInSight(page.getByRole("link", { name: "t50", exact: true }));
  expect(await page.evaluate(() => document.activeElement.textContent)).toBe("Next");

  // The scale runs up to now, and hours have the longest labels.
  await page.clock.setFixedTime(Date.now() + 205 * 60_000);
  await page.getByRole("link", { name: "Overview" }).click();
  await expectText(region(page, "Timeline"), "2h");
  const labels = await page.locator(".tick:visible").evaluateAll((ticks) =>
    ticks.map((tick) => {
      const text = new Range();
      text.selectNodeContents(tick);
      return text.getBoundingClientRect().toJSON();
    }),
  );
  expect(labels.length).toBeGreaterThan(2);
  expect(labels.filter((label, index) => index > 0 && label.left < labels[index - 1].right)).toEqual([]);
});

test("a token's budget that is used up is raised by an admin, from the list of runs", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", `deliver; ${report({ status: "changed", cost_usd: 2 })}`);
  const budget = { cost_usd: 1, per: "month" };
  const { token } = await stack.client.createToken({ name: "ci", role: "submitter", budget });
  await new Client({ url: stack.gatewayUrl, token }).submit(stack.plan({ parallel: 1, tasks: [task("a"), task("b")] }));
  const page = await openPage(signInLink(stack));

  await expectText(region(page, "Needs you"), "is used up");
  await button(page, "Raise the budget").click();
  await page.getByLabel("Dollars a month").fill("10");
  await button(page, "Raise it and go on").click();
  await expectText(region(page, "Finished"), "2 of 2 done");
});
