import { Client } from "@laneway/client";
import { expect, test } from "vitest";
import { ADMIN_TOKEN, query, report, scrape, Stack, task, until } from "../kit/index.ts";

const add = (client: Client, body: object) => client.call("addWatch", { body });

test("a plan is submitted once for each tick by any number of schedulers, and never while its last run is open", async () => {
  const stack = await Stack.start({ services: ["scheduler", "scheduler", "lane-worker", "reviewer"] });
  const { client, agent } = stack;
  agent.on("build", report({ status: "blocked", question: "Which?" }));
  const added = await add(client, { name: "nightly", cron: "0 3 1 1 *", plan: stack.plan({ tasks: [task("a")] }) });
  expect(added).toMatchObject({ timezone: "UTC", next_tick_at: expect.stringMatching(/-01-01T03:00/), runs: [] });
  const missYears = () => query(stack.databaseUrl, "UPDATE watches SET due_at = now() - interval '3 years'");

  await missYears();
  const first = await until(async () => (await client.watches())[0].runs[0]);
  expect((await stack.rest(first)).state).toBe("needs_human");
  expect(await client.watches()).toMatchObject([{ runs: [first], next_tick_at: added.next_tick_at, reason: null }]);

  await missYears();
  expect(await client.watches()).toMatchObject([{ runs: [first], reason: { code: "watch.run_open" } }]);
  await client.cancel(first);
  await until(async () => (await client.watches())[0].runs.length === 2);
  expect(await client.allRuns()).toMatchObject([{ submitted_by: "admin" }, { id: first }]);
  expect((await scrape(stack.service("scheduler"))).by("laneway_watches", "type")).toEqual({ plan: 1 });
});

test("a watch has its maker's reach, and ends with their token", async () => {
  const stack = await Stack.start({ services: ["scheduler"] });
  const as = async (name: string, fields: object) => {
    const { token } = await stack.client.createToken({ name, role: "submitter", ...fields });
    return new Client({ url: stack.gatewayUrl, token });
  };
  const [ada, outsider, viewer] = [
    await as("ada", {}),
    await as("outsider", { repos: [`${stack.dir}/other.git`] }),
    await as("viewer", { role: "viewer" }),
  ];
  const body = { name: "hourly", every: "1h", plan: stack.plan({ tasks: [task("a")] }) };
  await expect(add(outsider, body)).rejects.toMatchObject({ code: "repo.forbidden" });
  await expect(add(viewer, body)).rejects.toMatchObject({ code: "role.forbidden" });

  await add(ada, body);
  await expect(add(ada, body)).rejects.toMatchObject({ code: "watch.name_taken" });
  expect(await outsider.watches()).toEqual([]);
  await expect(outsider.call("removeWatch", { watch: "hourly" })).rejects.toMatchObject({ code: "watch.not_found" });
  expect(await until(async () => (await viewer.allRuns())[0])).toMatchObject({ submitted_by: "ada" });

  await stack.client.revokeToken("ada");
  await until(async () => (await viewer.watches()).length === 0);
  await add(stack.client, body);
  await stack.client.call("removeWatch", { watch: "hourly" });
  expect((await viewer.watches({ ended: true })).map(({ reason }) => reason.message)).toEqual([
    expect.stringContaining("The token ada"),
    "It was removed by admin.",
  ]);
});

test("a watch that could never work is refused with its cause, and one that cannot reach its forge says so", async () => {
  const repo = "https://git.example.com/acme/shop";
  const stack = await Stack.start({ services: ["scheduler", "reviewer"] });
  const plan = stack.plan({ tasks: [task("a")] });
  for (const [fields, cause] of [
    [{}, "either `every` or `cron`"],
    [{ every: "1h", cron: "0 3 * * *" }, "either `every` or `cron`"],
    [{ every: "10ms" }, "at least 1s"],
    [{ cron: "0 0 30 2 *" }, "no date fits it"],
    [{ cron: "0 3 * * *", timezone: "Mars/Olympus" }, "must be a time zone"],
    [{ every: "1h", issues: {} }, "must name a label or a milestone"],
    [{ every: "1h", issues: { labels: ["ready"] } }, "is a folder"],
    [{ every: "1h", plan: { ...plan, tasks: [] } }, "at least one task"],
  ])
    await expect(add(stack.client, { name: "w", plan, ...fields })).rejects.toThrow(cause);
  expect(await stack.client.watches({ ended: true })).toEqual([]);

  const gateway = await stack.start("gateway", { LANEWAY_REPOS: repo });
  const client = new Client({ url: gateway.url, token: ADMIN_TOKEN });
  await add(client, { name: "w", every: "1h", issues: { labels: ["ready"] }, plan: { ...plan, repo } });
  expect(await until(async () => (await client.watches())[0].reason)).toMatchObject({ code: "forge.unconfigured" });
  expect(await client.allRuns()).toEqual([]);
});
