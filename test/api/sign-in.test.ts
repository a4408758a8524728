import { spawn } from "node:child_process";
import { generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { SignInClient } from "@laneway/client";
import { expect, test } from "vitest";
import { IdentityProvider, SIGNING_KEY } from "../kit/identity-provider.ts";
import { query, Stack, task, until } from "../kit/index.ts";
import { Caller } from "./caller.ts";
import { commandAt } from "./command-at.ts";
import { BIN } from "./paths.ts";

const ROLES = [
  { group: "platform", role: "admin" },
  { group: "payments", role: "submitter", pools: ["default"], budget: { cost_usd: 20, per: "month" } },
  { group: "auditors", role: "viewer", repos: ["https://git.example.com/shop/"] },
];

async function startWithProvider(env = {}) {
  const provider = await IdentityProvider.start();
  const stack = await Stack.start({ services: [], env: { ...provider.settings(ROLES), ...env } });
  provider.register(stack.gatewayUrl);
  provider.accounts.ada = { email: "ada@example.com", groups: ["auditors", "payments"] };
  const gateway = new SignInClient(stack.gatewayUrl);
  const begin = async (account = "ada") => {
    const pending = await gateway.start("console");
    return [pending, await provider.answerFor(pending.url, account)] as const;
  };
  const signIn = async (account = "ada") => gateway.finish(...(await begin(account)));
  const callerFor = async (account = "ada") => new Caller(stack.gatewayUrl, (await signIn(account)).token);
  return { provider, stack, gateway, begin, signIn, callerFor, admin: Caller.at(stack) };
}

test("a person gets the rights and the budget of their first listed group, on any replica, and acts in their own name", async () => {
  const { provider, stack, begin, signIn, admin } = await startWithProvider();
  const replica = await stack.start("gateway");
  const [{ verifier }, answer] = await begin();
  const body = { redirect_uri: `${stack.gatewayUrl}/`, verifier, answer };
  const { token } = await new Caller(replica.url, null).ok("finishSignIn", { body });
  const ada = new Caller(stack.gatewayUrl, token);

  expect(await ada.ok("getIdentity")).toMatchObject({ name: "ada@example.com", role: "submitter", pools: ["default"] });
  expect((await ada.ok("listOwnBudgets")).items).toMatchObject([{ id: "group:payments", remaining_usd: 20 }]);
  const plan = stack.plan({ tasks: [task("a")] });
  expect(await ada.outcome("submitRun", { body: { ...plan, pool: "gpu" } })).toBe("403 pool.forbidden");
  const { id: run } = await ada.ok("submitRun", { body: plan });
  await ada.ok("cancelRun", { run });
  expect(await query(stack.databaseUrl, "SELECT DISTINCT actor, budgets FROM events, runs")).toEqual([
    { actor: "ada@example.com", budgets: ["group:payments"] },
  ]);

  provider.accounts.bo = { preferred_username: "Bö Ek", groups: "auditors" };
  expect(await signIn("bo")).toMatchObject({ name: "Bo-Ek", role: "viewer", repos: ["https://git.example.com/shop"] });
  provider.accounts.cy = { email: "cy@example.com", groups: ["sales"] };
  await expect(signIn("cy")).rejects.toMatchObject({ code: "sign_in.no_role", message: /sales/ });

  expect([await admin.ok("signOut"), await ada.ok("signOut")]).toEqual([{ ended: false }, { ended: true }]);
  expect(await new Caller(replica.url, token).outcome("getIdentity")).toBe("401 token.invalid");
  expect(JSON.stringify([await query(stack.databaseUrl, "TABLE sign_ins"), stack.logs])).not.toContain(token);
});

test("wrong, expired and replayed codes and ID tokens sign nobody in", async () => {
  const { provider, stack, gateway, begin, signIn } = await startWithProvider();
  const refusalOf = (attempt: Promise<unknown>) => attempt.then(String, ({ code, message }) => `${code}: ${message}`);
  const [pending, answer] = await begin();
  const [other, othersAnswer] = await begin();
  const withField = (name: string, value: string) =>
    String(new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(answer)), [name]: value }));
  const badCode = /^sign_in.failed: The provider does not accept that code/;

  expect(await refusalOf(gateway.finish(pending, withField("code", "guessed")))).toMatch(badCode);
  expect(await refusalOf(gateway.finish(other, answer))).toMatch(/not the provider's answer to this sign-in/);
  const othersCode = new URLSearchParams(othersAnswer).get("code")!;
  expect(await refusalOf(gateway.finish(pending, withField("code", othersCode)))).toMatch(badCode);
  expect(await refusalOf(gateway.finish(pending, withField("iss", "https://id.example.com")))).toMatch(/"iss"/);
  expect(await refusalOf(signIn("nobody"))).toMatch(/access_denied \(There is no such account\)/);
  const [late, lateAnswer] = await begin();
  await provider.expireCode(lateAnswer);
  expect(await refusalOf(gateway.finish(late, lateAnswer))).toMatch(badCode);

  let firstIdToken = "";
  provider.alterIdToken = (idToken) => (firstIdToken = idToken);
  const { token } = await gateway.finish(pending, answer);
  expect(await refusalOf(gateway.finish(pending, answer))).toMatch(badCode);
  // The provider still has the person's session, so the same address gives a new code for the same nonce.
  const again = await provider.answerFor(pending.url, "ada");
  expect(await refusalOf(gateway.finish(pending, again))).toMatch(/finished before/);
  expect(await new Caller(stack.gatewayUrl, firstIdToken).outcome("getIdentity")).toBe("401 token.invalid");

  const resigned =
    (change: object, key = SIGNING_KEY) =>
    (idToken: string) => {
      const [header, payload] = idToken.split(".");
      const claims = { ...JSON.parse(Buffer.from(payload!, "base64url").toString()), ...change };
      const signed = `${header}.${Buffer.from(JSON.stringify(claims)).toString("base64url")}`;
      return `${signed}.${sign("sha256", Buffer.from(signed), key).toString("base64url")}`;
    };
  const strangersKey = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey;
  for (const [alter, why] of [
    [resigned({ groups: ["platform"] }, strangersKey), /signature/],
    [resigned({ exp: Math.floor(Date.now() / 1000) - 600 }), /"exp"/],
    [resigned({ aud: "another-client" }), /"aud"/],
    [resigned({ iss: "https://id.example.com" }), /"iss"/],
    [() => firstIdToken, /"nonce"/],
  ] as const) {
    provider.alterIdToken = alter;
    expect(await refusalOf(signIn())).toMatch(why);
  }
  expect(await query(stack.databaseUrl, "SELECT FROM sign_ins")).toHaveLength(1);

  const ada = new Caller(stack.gatewayUrl, token);
  expect(await ada.outcome("getIdentity")).toBe("200");
  await query(stack.databaseUrl, "UPDATE sign_ins SET expires_at = now()");
  expect(await ada.outcome("getIdentity")).toBe("401 token.invalid");
});

test("a person stays one person across sign-ins, addresses and tokens, and nobody else gets their name", async () => {
  const { provider, stack, signIn, callerFor, admin } = await startWithProvider({ LANEWAY_APPROVERS: "others" });
  provider.accounts.ada = { email: "ada@example.com", groups: ["platform"] };
  const first = await callerFor();
  provider.accounts.ada = { email: "ada.lee@example.com", groups: ["platform"] };
  const second = await callerFor();
  const [bot, otherBot] = [await first.issue("bot", "submitter"), await second.issue("other-bot", "submitter")];
  expect((await bot.ok("getIdentity")).expires_at).toBeNull();

  provider.accounts.namesake = { email: "ada@example.com", groups: ["payments"] };
  provider.accounts.liar = {
    email: "cy@example.com",
    email_verified: false,
    preferred_username: "bot",
    groups: ["payments"],
  };
  expect((await signIn("namesake")).name).toMatch(/^ada@example\.com-\w{12}$/);
  expect((await signIn("liar")).name).toMatch(/^bot-\w{12}$/);

  const colleague = await callerFor("namesake");
  for (const submitter of [first, bot]) {
    const { id: run } = await submitter.ok("submitRun", { body: stack.plan({ tasks: [task("a")] }) });
    const approve = (caller: Caller) => caller.outcome("approveRun", { run, body: { digest: "stale" } });
    for (const caller of [first, second, bot, otherBot]) expect(await approve(caller)).toBe("403 approval.own");
    expect(await approve(colleague)).toBe("409 plan.changed");
  }

  await admin.ok("revokeToken", { token: "ada@example.com" });
  expect([await first.outcome("getIdentity"), await bot.outcome("getIdentity")]).toEqual(["401 token.invalid", "200"]);
  const body = { name: "ada@example.com", role: "viewer" };
  expect(await admin.outcome("createToken", { body })).toBe("409 token.name_taken");
  expect((await signIn()).name).toBe("ada@example.com");
});

test("a person's watch outlasts their sign-in, and ends when their groups give less", async () => {
  const { provider, stack, callerFor, admin } = await startWithProvider();
  await stack.start("scheduler");
  const [ada, elsewhere] = [await callerFor(), await callerFor()];
  await ada.ok("addWatch", { body: { name: "nightly", cron: "0 3 1 1 *", plan: stack.plan({ tasks: [task("a")] }) } });
  await ada.ok("signOut");
  await query(stack.databaseUrl, "UPDATE watches SET due_at = now()");
  await until(async () => (await admin.ok("listRuns")).items.length === 1);
  expect(await query(stack.databaseUrl, "SELECT submitted_by, budgets FROM runs WHERE state <> 'watching'")).toEqual([
    { submitted_by: "ada@example.com", budgets: ["group:payments"] },
  ]);

  provider.accounts.ada = { email: "ada@example.com", groups: ["auditors"] };
  expect(await (await callerFor()).outcome("getIdentity")).toBe("200");
  expect(await elsewhere.outcome("getIdentity")).toBe("401 token.invalid");
  await until(async () => (await admin.ok("listWatches")).items.length === 0);
});

test("a person's tokens follow them into another group, and end if they have more rights than that gives", async () => {
  const { provider, callerFor } = await startWithProvider();
  provider.accounts.ada = { email: "ada@example.com", groups: ["platform"] };
  const ada = await callerFor();
  const [wide, narrow] = [
    await ada.issue("wide", "admin"),
    await ada.issue("narrow", "submitter", { pools: ["default"] }),
  ];

  provider.accounts.ada = { email: "ada@example.com", groups: ["payments"] };
  await callerFor();
  expect(await wide.outcome("getIdentity")).toBe("401 token.invalid");
  expect((await narrow.ok("listOwnBudgets")).items).toMatchObject([{ id: "group:payments" }]);
});

test("a provider that is down, or that refuses the gateway's secret, is named as the cause, and tokens go on working", async () => {
  const { provider, stack, gateway, begin, admin } = await startWithProvider();
  provider.isDown = true;
  await expect(gateway.start("console")).rejects.toMatchObject({ code: "provider.unreachable" });
  expect(await admin.outcome("listRuns")).toBe("200");
  provider.isDown = false;

  const [{ verifier }, answer] = await begin();
  const misconfigured = await stack.start("gateway", { LANEWAY_OIDC_CLIENT_SECRET: "another secret" });
  const body = { redirect_uri: `${stack.gatewayUrl}/`, verifier, answer };
  expect((await new Caller(misconfigured.url, null).call("finishSignIn", { body })).body).toMatchObject({
    detail: "The provider has refused the gateway's client id or secret.",
  });
});

test("laneway login --no-browser keeps a pasted sign-in for that gateway alone, and logout ends it", async () => {
  const { provider, stack } = await startWithProvider();
  const env = { PATH: process.env.PATH, HOME: stack.dir };
  const login = spawn(process.execPath, [BIN, "login", `${stack.gatewayUrl}/`, "--no-browser"], { env });
  const exited = once(login, "exit");
  let said = "";
  login.stderr.on("data", (text) => (said += text));
  await until(() => said.includes("paste"));
  login.stdin.end(` ${await provider.answerFor(/http\S+/.exec(said)![0], "ada")} \r\n`);
  expect(await exited).toEqual([0, null]);

  const folder = join(stack.dir, ".local/share/laneway/sign-ins");
  const file = join(folder, readdirSync(folder)[0]!);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  const saved = new Caller(stack.gatewayUrl, readFileSync(file, "utf8").trim());
  const laneway = commandAt(stack, "");
  expect((await laneway("budget")).stdout).toMatch(/payments \(group\) +\$20\.00\/month/);
  const elsewhere = commandAt({ dir: stack.dir, gatewayUrl: `${stack.gatewayUrl}/other` }, "");
  expect((await elsewhere("budget")).stderr).toContain("laneway login");

  expect((await laneway("logout")).code).toBe(0);
  expect([readdirSync(folder), await saved.outcome("getIdentity")]).toEqual([[], "401 token.invalid"]);
});
