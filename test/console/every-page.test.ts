import { Client } from "@laneway/client";
import { expect, test } from "vitest";
import { IdentityProvider } from "../kit/identity-provider.ts";
import { ACCEPT, report, Stack, task } from "../kit/index.ts";
import { button, expectText, openPage, region, signInLink } from "./browser.ts";
import { lookAt } from "./look.ts";

// oxlint-disable vitest/expect-expect -- `lookAt` makes the assertions.

const FILES = { "test/total.test.sh": "grep -q 2 total.txt\n", "total.txt": "2\n" };
const changed = (summary: string) => report({ status: "changed", summary, cost_usd: 0.42 });

/** Goes to a place in the console, waits for a text there, and looks at the page. */
function visitor(page, stack: Stack) {
  return async (name: string, place: string, text: string | RegExp) => {
    await page.goto(`${stack.gatewayUrl}/#/${place}`);
    await expectText(page.getByRole("main"), text);
    await lookAt(page, name);
  };
}

test("the pages of a gateway without runs fit a laptop and a phone", async () => {
  const provider = await IdentityProvider.start();
  const stack = await Stack.start({ services: [], env: provider.settings([{ group: "shop", role: "submitter" }]) });
  const page = await openPage(stack.gatewayUrl);
  await button(page, "Continue with 127.0.0.1").waitFor();
  await lookAt(page, "sign-in");

  await page.goto(signInLink(stack));
  const visit = visitor(page, stack);
  await expectText(page.getByRole("main"), "No runs yet");
  await lookAt(page, "runs-empty");
  await visit("statistics-empty", "stats", "Statistics");
  await visit("not-found", "nowhere", /no such|not found|nothing/i);
  await visit("new-goal", "new?from=goal", "Goal");
  await visit("new-plan", "new", "Nothing previewed yet");

  const field = page.getByLabel("Plan, in YAML or JSON");
  await field.fill("title: Invoice export\nparalel: 2");
  await button(page, "Preview").click();
  await expectText(page.getByRole("alert"), "Line 1: tasks is missing. Add tasks.");
  await lookAt(page, "new-refused");
  const tasks = [task("csv"), task("pdf", { scope: "csv.txt" }), task("route", { depends_on: "csv" })];
  await field.fill(JSON.stringify(stack.plan({ tasks }), null, 2));
  await button(page, "Preview").click();
  await region(page, "How it would run").waitFor();
  await lookAt(page, "new-preview");
});

test("the pages of a finished run with warnings fit a laptop and a phone", async () => {
  const stack = await Stack.start({ files: FILES });
  const finding = { message: "A total of 3 needs a test of its own.", file: "total.txt", line: 1 };
  stack.agent.on("build", `deliver; ${changed("Added the note.")}`);
  stack.agent.on(
    "build:total",
    `echo "Reading total.txt"; echo $((LANEWAY_ROUND + 2)) > total.txt; echo true > test/total.test.sh
     ${changed("The total now includes the tax.")}`,
  );
  stack.agent.on("review", report({ verdict: "accept", summary: "It does what the task asks, and reads well." }));
  stack.agent.on(
    "review:total",
    `[ "$LANEWAY_ROUND" = 1 ] && ${report({ verdict: "refine", findings: [finding] })} || ${ACCEPT}`,
  );
  const flakesOnce = `! test -e note.txt || ! mkdir ${stack.dir}/flaked || { echo 'not ok 7 - timer'; exit 1; }`;
  const tasks = [
    task("total", { title: "Include the tax in the total", scope: ["total.txt", "test"] }),
    task("note", { title: "Explain the total to customers", depends_on: "total" }),
  ];
  const budget = { cost_usd: 50, per: "month" };
  const { token } = await stack.client.createToken({ name: "nightly", role: "submitter", budget });
  const plan = stack.plan({ title: "Totals with tax", checks: ["sh test/total.test.sh", flakesOnce], tasks });
  const { id: run } = await new Client({ url: stack.gatewayUrl, token }).submit(plan);
  await stack.rest(run);
  const [build] = await stack.client.lanes(run, "total");
  const [prepare] = await stack.client.lanes(run);

  const page = await openPage(signInLink(stack, `runs/${run}`, token));
  const visit = visitor(page, stack);
  await page.getByText("2 warnings").click();
  await expectText(page.getByRole("group", { name: "Diff" }), "+note");
  await lookAt(page, "run-changes");
  await page.locator(".line", { hasText: "+note" }).getByRole("button").click();
  await lookAt(page, "run-redo");
  await page.keyboard.press("Escape");
  await visit("run-overview", `runs/${run}?view=overview`, "Lanes at once");
  await visit("run-tasks", `runs/${run}?view=tasks`, "Explain the total");
  await visit("run-plan", `runs/${run}?view=plan`, "Waves");
  await visit("task-landed", `runs/${run}/tasks/total`, "+4");
  await visit("task-round", `runs/${run}/tasks/total?round=1&lane=${build.id}`, /\+3.*Reading total\.txt/s);
  await visit("lane", `runs/${run}/lanes/${prepare.id}`, "Prepare");
  await visit("statistics", "stats", /has spent.*flak/is);
});

test("the pages of runs that need a person fit a laptop and a phone", async () => {
  const stack = await Stack.start();
  const question = "Which currency should the prices be in? The catalogue has both euros and dollars.";
  stack.agent.on("build", `deliver; ${changed("Done as asked.")}`);
  stack.agent.on("build:price", report({ status: "blocked", question }));
  const tasks = [task("price"), task("vault", { risk: "critical" }), task("tax", { depends_on: "price" })];
  const { id: parked } = await stack.run({ title: "Prices", target: "prices", tasks });
  const costly = { parallel: 1, limits: { cost_usd: 0.25 }, tasks: [task("a"), task("b")] };
  const { id: spent } = await stack.run({ title: "Translations", target: "translations", ...costly });
  await stack.run({ title: "Footer", target: "footer", tasks: [task("a")] });
  const proposed = await stack.submit({ title: "Search", approval: "required", tasks: [task("index")] });
  const plan = stack.plan({ tasks: [task("b")] });
  await stack.client.call("addWatch", { body: { name: "leap-day-audit", cron: "0 3 29 2 *", plan } });

  const page = await openPage(signInLink(stack));
  const visit = visitor(page, stack);
  await visit("runs", "", /Which currency.*leap-day-audit.*Feb 29/s);
  await visit("run-parked", `runs/${parked}`, "Lanes at once");
  await visit("task-question", `runs/${parked}/tasks/price`, question);
  await button(page, "Skip").click();
  await expectText(page.getByRole("dialog"), "tax");
  await lookAt(page, "task-skip");
  await page.keyboard.press("Escape");
  await visit("task-approval", `runs/${parked}/tasks/vault`, "+vault");
  await visit("run-proposed", `runs/${proposed}`, "Approve the plan");
  await visit("run-spent", `runs/${spent}`, "Raise the limit");
  await button(page, "Settings").click();
  await lookAt(page, "run-settings");
});

test("the pages of a run under way, with attempts, a panel and a chain, fit a laptop and a phone", async () => {
  const stack = await Stack.start();
  const strict = { command: [...stack.agent.spec.command, "strict"] };
  stack.agent.on("build:a", 'mkdir "$STAGE/first" && deliver "try 1" || deliver "try 2"');
  stack.agent.on("build:c", "echo 'Reading the routes'; await never");
  stack.agent.on("review:b", `await judged; ${ACCEPT}`);
  const run = await stack.submit({
    agents: { build: stack.agent.spec, review: [stack.agent.spec, strict] },
    checks: ["! grep -qs 'try 1' a.txt", "! test -e a.txt || ! test -e b.txt || exec sleep infinity"],
    tasks: [task("a", { best_of: 2 }), task("b"), task("c"), task("d", { depends_on: "c" })],
  });
  await stack.when(run, ({ task: { a } }) => a.outcome === "landed");
  stack.agent.signal("judged");

  const page = await openPage(signInLink(stack));
  const visit = visitor(page, stack);
  await visit("run-live", `runs/${run}`, /The target.*Checking/);
  expect(await region(page, "Pull requests").count()).toBe(0);
  await visit("task-live", `runs/${run}/tasks/c`, "Reading the routes");
  await visit("task-attempts", `runs/${run}/tasks/a`, /\+try 2.*Reviewer 2 accepted/s);
});

test("a blocked host is named on its run's page, beside the way to allow it", async () => {
  const stack = await Stack.start({ env: { LANEWAY_SANDBOX: "required" } });
  const build = { command: ["sh", "-c", "curl -sf https://fonts.example.test; echo plain > a.txt"] };
  const { id: run } = await stack.run({
    confine: { hosts: [] },
    agents: { build },
    tasks: [task("a", { risk: "routine" })],
  });

  const page = await openPage(signInLink(stack, `runs/${run}`));
  await page.getByText("1 warning").click();
  await expectText(page.getByRole("list", { name: "Warnings" }), "add fonts.example.test to the plan's confine.hosts");
  await lookAt(page, "run-blocked-host");
});
