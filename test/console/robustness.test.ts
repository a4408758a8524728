import { expect, test } from "vitest";
import { report, Stack, task, TcpProxy } from "../kit/index.ts";
import { expectText, openPage, signInLink } from "./browser.ts";

const markup = (where: string) => `<img src=x id=${where} onerror=alert(1)><b>${where}</b>`;

test("markup in a title, a prompt, a log, a diff and a finding stays text", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", `printf '\\033[31m%s\\n' '${markup("log")}'; deliver '${markup("diff")}\u202e'`);
  stack.agent.on(
    "review",
    report({ verdict: "refine", findings: [{ message: markup("finding"), file: "a.txt", line: 1 }] }),
  );
  const { id: run } = await stack.run({
    title: markup("run"),
    limits: { refine_rounds: 1 },
    tasks: [task("a", { title: markup("title"), prompt: markup("prompt") })],
  });
  const [build] = await stack.client.lanes(run, "a");
  const page = await openPage(signInLink(stack));

  for (const [place, texts] of Object.entries({
    "": ["Runs", markup("run"), markup("title")],
    [`runs/${run}?view=plan`]: ["Terms", markup("prompt")],
    [`runs/${run}`]: ["Task graph", markup("run"), markup("title")],
    [`runs/${run}/tasks/a?round=1&lane=${build!.id}`]: ["title", "prompt", "diff", "finding", "log"].map(markup),
  })) {
    await page.goto(signInLink(stack, place));
    for (const text of texts) await expectText(page.getByRole("main"), text);
    expect(await page.getByRole("main").locator("img, b").count(), place).toBe(0);
  }
  expect(await page.getByRole("log").textContent()).not.toContain("[31m");
  expect(await page.getByRole("group", { name: "Diff" }).locator(".line, .aside").allTextContents()).toEqual([
    expect.stringContaining("@@"),
    `1+${markup("diff")}‹U+202E›`,
    markup("finding"),
  ]);
});

test("a pull request is linked only if its address is one for the web", async () => {
  const stack = await Stack.start({ services: [] });
  const run = await stack.client.run(await stack.submit({ tasks: [task("a")] }));
  const page = await openPage(signInLink(stack, `runs/${run.id}`));
  const reportWith = (pull_request) =>
    page.route(`**/v1/runs/${run.id}`, (route) => route.fulfill({ json: { ...run, pull_request } }));
  const link = page.getByRole("link", { name: "Pull request" });

  await reportWith("https://git.example.com/shop/pulls/1");
  await page.reload();
  expect(await link.getAttribute("href")).toBe("https://git.example.com/shop/pulls/1");
  await reportWith("javascript:alert(1)");
  await page.reload();
  await page.getByRole("heading", { name: "Work" }).waitFor();
  expect(await link.count()).toBe(0);
});

test("the gateway serves only the console's own files, under a policy that lets no string become markup", async () => {
  const stack = await Stack.start({ services: [] });
  const get = (path, headers = {}) => fetch(stack.gatewayUrl + path, { headers });
  const { headers } = await get("/");
  expect(headers.get("content-security-policy")).toMatch(
    /^default-src 'none'; script-src 'self';(?!.*unsafe).*require-trusted-types-for 'script'/,
  );
  expect((await get("/", { "if-none-match": headers.get("etag") })).status).toBe(304);
  expect(await (await get("/console/licences.txt", { "accept-encoding": "identity" })).text()).toContain("preact");
  for (const name of ["..%2Fcli.js", "constructor"]) expect((await get(`/console/${name}`)).status).toBe(404);
});

test("a page says when the connection is lost, and catches up with what it missed", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", "echo before; await cut; echo during; signal printed; await mended; deliver");
  const run = await stack.submit({ tasks: [task("a"), task("b", { depends_on: "a" })] });
  const link = await TcpProxy.before(stack.gatewayUrl);
  const page = await openPage(signInLink({ gatewayUrl: link.url }, `runs/${run}/tasks/a`));
  const log = page.getByRole("log");
  await expectText(log, "before");

  link.cut();
  await expectText(page.getByRole("alert"), "The gateway is not answering");
  stack.agent.signal("cut");
  await stack.agent.signalled("printed");
  expect(await log.textContent()).toMatch(/before\n$/);
  link.mend();
  await expectText(log, /(?<!before[^]*)before\nduring\n$/);
  await page.getByRole("alert").waitFor({ state: "detached" });

  await page.getByRole("link", { name: "Work", exact: true }).click();
  const graph = page.getByRole("region", { name: "Task graph" });
  await expectText(graph, "Building");
  link.cut();
  stack.agent.signal("mended");
  await stack.rest(run);
  link.mend();
  await expectText(graph, /Landed.*Landed/);
});

test("a run of 5,000 tasks draws only a page of them, and fits a phone", async () => {
  const stack = await Stack.start({ services: [] });
  const tasks = Array.from({ length: 5000 }, (_, n) => task(`t${n}`, { depends_on: n % 10 ? [`t${n - 1}`] : [] }));
  const run = await stack.submit({ tasks });
  const page = await openPage(signInLink(stack, `runs/${run}`), { viewport: { width: 375, height: 700 } });
  const expectSmall = async () => {
    const size = await page.evaluate(() => [
      document.querySelectorAll("*").length,
      document.documentElement.scrollWidth,
    ]);
    expect(size[0]).toBeLessThan(2500);
    expect(size[1]).toBe(375);
  };

  const table = page.getByRole("region", { name: "Tasks" });
  await expectText(table, "1–50 of 5,000");
  await expectSmall();
  await page.getByRole("button", { name: "Last" }).click();
  await expectText(table, /t4999.*4,951–5,000 of 5,000/);
  await page.getByLabel("Find a task").pressSequentially("t4321");
  await expectText(table.getByRole("rowheader"), /^t4321t4321$/);
  expect(page.url()).toContain("q=t4321");

  await page.getByRole("link", { name: "Overview" }).click();
  await expectText(page.getByRole("region", { name: "Task graph" }), /100 of 5,000 tasks.*t99/);
  await expectSmall();
});

test("the colours follow the system until a person switches them", async () => {
  const stack = await Stack.start({ services: [] });
  const page = await openPage(signInLink(stack), { colorScheme: "dark" });
  const isDark = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)) < 128);
  expect(await isDark()).toBe(true);
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await page.reload();
  await expectText(page.getByRole("main"), "No runs yet");
  expect(await isDark()).toBe(false);
});
