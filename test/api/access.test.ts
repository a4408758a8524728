import { once } from "node:events";
import { request } from "node:http";
import { ROUTES } from "@laneway/api";
import { sha256 } from "@laneway/domain";
import { expect, test } from "vitest";
import { ADMIN_TOKEN, query, Stack, task, until } from "../kit/index.ts";
import { Caller } from "./caller.ts";

const gatewayOnly = (env = {}) => Stack.start({ services: [], env });

test("every route turns away no token, a viewer who would change something, and another repository's token", async () => {
  const stack = await gatewayOnly();
  const admin = Caller.at(stack);
  const plan = stack.plan({ tasks: [task("a")] });
  const run = await stack.submit(plan);
  const before = await admin.ok("getRun", { run });
  const callers = [
    new Caller(admin.url, null),
    await admin.issue("watcher", "viewer"),
    await admin.issue("stranger", "submitter", { repos: [`${stack.dir}/other.git`] }),
  ];
  const bodies = {
    previewPlan: plan,
    submitRun: plan,
    ask: { repo: plan.repo, agent: stack.agent.spec, questions: ["?"] },
    addLesson: { repo: plan.repo, kind: "do", text: "Round totals to cents" },
    addWatch: { name: "hourly", every: "1h", plan },
  };
  await admin.ok("addWatch", { body: { name: "yearly", cron: "0 3 1 1 *", plan } });
  const names = { run, task: "a", lane: `${run}-1`, token: "watcher", lesson: "0", watch: "yearly" };

  const walked = {};
  for (const [name, { method }] of Object.entries(ROUTES)) {
    const body = method === "GET" ? undefined : (bodies[name] ?? {});
    const statuses = [];
    for (const caller of callers) {
      const where = /^(list|retire)Lesson/.test(name) ? { repo: plan.repo } : undefined;
      const response = await caller.fetch(name, { ...names, query: where, body });
      await response.body.cancel();
      statuses.push(response.status);
    }
    (walked[statuses.join(" ")] ??= []).push(name);
  }

  // No token, a viewer's, another repository's. A new route has to be given its place here.
  expect(walked).toEqual({
    "200 200 200": ["getSignInProvider", "getOpenApi"],
    "422 422 422": ["startSignIn", "finishSignIn"],
    "401 200 200": ["previewPlan", "listRuns", "getStats", "listWatches", "getIdentity", "listOwnBudgets", "signOut"],
    "401 200 404": [
      "getRun",
      "getTime",
      "getPlan",
      "getPlanFile",
      "listTasks",
      "getTask",
      "getDiff",
      "getRunDiff",
      "listLanes",
      "followEvents",
      "listAttempts",
      "listCandidates",
      "listCommits",
      "getAnswers",
    ],
    "401 404 404": ["getLog"],
    "401 200 403": ["listLessons"],
    "401 403 403": [
      "submitRun",
      "ask",
      "addLesson",
      "retireLesson",
      "addWatch",
      "createToken",
      "listTokens",
      "revokeToken",
      "listBudgets",
      "setBudget",
      "removeBudget",
      "listActs",
    ],
    "401 403 404": [
      "approveRun",
      "pauseRun",
      "resumeRun",
      "cancelRun",
      "changeRun",
      "amendPlan",
      "syncRun",
      "tellTask",
      "takeTask",
      "retryTask",
      "skipTask",
      "approveTask",
      "revertTask",
      "redoTask",
      "collectAnswers",
      "removeWatch",
    ],
  });
  expect((await callers[2].ok("listRuns")).items).toEqual([]);
  expect((await admin.ok("listRuns")).items).toEqual([before]);
});

test("a token is stored hashed, shown once, and dead on every replica once revoked or expired", async () => {
  const stack = await gatewayOnly();
  const admin = Caller.at(stack);
  const { url } = await stack.start("gateway");
  const reach = { repos: [`${stack.dir}//x/..`], pools: ["gpu"], expires_at: "2999-01-01T02:00:00+02:00" };
  const ci = new Caller(url, (await admin.issue("ci", "submitter", reach)).token);
  const brief = await admin.issue("brief", "viewer");

  expect(await ci.ok("getIdentity")).toEqual({
    name: "ci",
    role: "submitter",
    permissions: ["read", "submit", "steer"],
    repos: [stack.dir],
    pools: ["gpu"],
    expires_at: "2999-01-01T00:00:00.000Z",
  });
  const stored = JSON.stringify(await query(stack.databaseUrl, "SELECT * FROM tokens"));
  expect(stored).toContain(sha256(ci.token));
  expect(stored + JSON.stringify([await admin.ok("listTokens"), stack.logs])).not.toContain(ci.token);
  expect(await admin.ok("listTokens", { query: { limit: 1 } })).toMatchObject({
    items: [{ name: "brief" }],
    next: "brief",
  });
  expect(await admin.ok("listTokens", { query: { cursor: "brief" } })).toMatchObject({
    items: [{ name: "ci" }],
    next: null,
  });
  expect(await admin.outcome("createToken", { body: { name: "ci", role: "viewer" } })).toBe("409 token.name_taken");

  await admin.ok("revokeToken", { token: "ci" });
  await query(stack.databaseUrl, "UPDATE tokens SET expires_at = now() WHERE name = 'brief'");
  expect(await ci.outcome("getIdentity")).toBe("401 token.invalid");
  expect(await brief.outcome("getIdentity")).toBe("401 token.invalid");
  expect(await admin.outcome("revokeToken", { token: "ci" })).toBe("404 token.not_found");
  expect(await (await admin.issue("ci", "viewer")).outcome("getIdentity")).toBe("200");

  const mistakes = [
    { name: "scheduler" },
    { name: "worker:a" },
    { role: "root" },
    { expires_at: "2001-01-01T00:00:00Z" },
    { repos: ["relative/path"] },
  ];
  for (const mistake of mistakes) {
    const body = { name: "new", role: "viewer", ...mistake };
    expect(await admin.outcome("createToken", { body }), JSON.stringify(mistake)).toBe("422 request.invalid");
  }
});

test("an admin with a narrow token cannot make, see or revoke a wider one", async () => {
  const stack = await gatewayOnly();
  const admin = Caller.at(stack);
  await admin.issue("everywhere", "viewer");
  const reach = { repos: ["https://git.example.com/shop"], pools: ["a"], expires_at: "2999-01-01T00:00:00.000Z" };
  const lead = await admin.issue("lead", "admin", reach);

  const wider = [
    { repos: ["https://git.example.com/shopping"] },
    { pools: ["b"] },
    { expires_at: "3000-01-01T00:00:00Z" },
  ];
  for (const each of wider) {
    expect(await lead.outcome("createToken", { body: { name: "x", role: "viewer", ...each } })).toBe(
      "403 token.too_wide",
    );
  }
  expect(await (await lead.issue("member", "viewer", { repos: null })).ok("getIdentity")).toMatchObject(reach);
  expect((await lead.ok("listTokens")).items.map(({ name }) => name)).toEqual(["lead", "member"]);
  expect(await lead.outcome("revokeToken", { token: "everywhere" })).toBe("404 token.not_found");
});

test("repositories are normalised before they are matched, and pools bind submitting and steering", async () => {
  const stack = await gatewayOnly({ LANEWAY_REPOS: "https://git.example.com/shop,https://git.example.com/bank" });
  const admin = Caller.at(stack);
  const repos = ["https://git.example.com/shop", "https://git.example.com/unlisted"];
  const dev = await admin.issue("dev", "submitter", { repos, pools: ["default"] });
  const plan = (fields) => stack.plan({ repo: "https://git.example.com/shop/web", tasks: [task("a")], ...fields });

  const expected = {
    "HTTPS://Git.Example.com:443/shop//web.git": "201",
    "https://git.example.com/bank/web": "403 repo.forbidden",
    "https://git.example.com/unlisted/web": "403 repo.forbidden",
    "https://git.example.com/shop/../bank/web": "403 repo.forbidden",
    "https://git.example.com/shopping/web": "403 repo.forbidden",
    "http://git.example.com/shop/web": "403 repo.forbidden",
    "https://git.example.com/shop/..%2fbank": "422 plan.invalid",
    "ext::true": "422 plan.invalid",
    "fd::3": "422 plan.invalid",
    "--upload-pack=true": "422 plan.invalid",
  };
  for (const [repo, outcome] of Object.entries(expected)) {
    expect(await dev.outcome("submitRun", { body: plan({ repo }) }), repo).toBe(outcome);
  }

  expect(await dev.outcome("submitRun", { body: plan({ pool: "prod" }) })).toBe("403 pool.forbidden");
  const { id: run } = await admin.ok("submitRun", { body: plan({ pool: "prod" }) });
  expect(await dev.outcome("getRun", { run })).toBe("200");
  expect(await dev.outcome("retryTask", { run, task: "a", body: { checks: ["true"] } })).toBe("403 pool.forbidden");
});

test("refuses on the headers alone, without waiting for a body", async () => {
  const stack = await gatewayOnly();
  const viewer = await Caller.at(stack).issue("watcher", "viewer");
  const statusOf = async (path, token, length) => {
    const headers = { authorization: `Bearer ${token}`, "content-length": length, "content-type": "application/json" };
    const pending = request(stack.gatewayUrl + path, { method: "POST", headers });
    pending.flushHeaders();
    const [{ statusCode }] = await once(pending, "response");
    pending.destroy();
    return statusCode;
  };

  expect(await statusOf("/v1/runs", "wrong", 1000)).toBe(401);
  expect(await statusOf("/v1/nowhere", "wrong", 1000)).toBe(401);
  expect(await statusOf("/nowhere", "wrong", 1000)).toBe(404);
  expect(await statusOf("/v1/runs", viewer.token, 1000)).toBe(403);
  expect(await statusOf("/v1/runs", ADMIN_TOKEN, 10 * 2 ** 20 + 1)).toBe(413);
  expect(await statusOf("/v1/tokens", ADMIN_TOKEN, 2 * 2 ** 20 + 1)).toBe(413);
});

test("throttles each token apart, and guesses without harm to a token in use", async () => {
  const stack = await gatewayOnly({ LANEWAY_RATE_LIMIT: "5" });
  const admin = Caller.at(stack);
  const eager = await admin.issue("eager", "viewer");
  const burst = async (caller) => {
    const statuses = [];
    for (let count = 0; count < 7; count++) statuses.push((await caller.call("getIdentity")).status);
    return statuses;
  };

  // A token's first request counts against its address, as the admin's has.
  expect(await burst(eager)).toEqual([200, 200, 200, 200, 200, 200, 429]);
  expect(Number((await eager.call("getIdentity")).headers.get("retry-after"))).toBeGreaterThan(0);
  expect(await burst(new Caller(admin.url, "guess"))).toEqual([401, 401, 401, 429, 429, 429, 429]);
  expect(await admin.outcome("getIdentity")).toBe("200");
});

test("limits a token's open streams, and cuts them when it is revoked", async () => {
  const stack = await gatewayOnly({ LANEWAY_MAX_STREAMS: "1" });
  const admin = Caller.at(stack);
  const run = await stack.submit({ tasks: [task("a")] });
  const viewer = await admin.issue("watcher", "viewer");

  const first = await viewer.fetch("followEvents", { run });
  expect(await viewer.outcome("followEvents", { run })).toBe("429 stream.throttled");
  await first.body.cancel();
  const second = await until(async () => {
    const response = await viewer.fetch("followEvents", { run });
    return response.ok && response;
  });

  await admin.ok("revokeToken", { token: "watcher" });
  await expect(second.text()).rejects.toThrow("terminated");
});
