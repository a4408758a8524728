import fs from "node:fs";
import { dirname, join } from "node:path";
import { LaneFailure } from "@laneway/domain";
import { expect, onTestFinished, test, vi } from "vitest";
import { adapterFor } from "../adapters.ts";
import { scratchFolder } from "../testing/replay.ts";
import { AgentHome } from "./agent-home.ts";
import { loanFor, withoutKeys } from "./loan.ts";

const LOGIN = ".claude/.credentials.json";
const login = (token: string, expiresAt = 9_999_999_999_999) =>
  JSON.stringify({ claudeAiOauth: { accessToken: token, expiresAt } });
const read = (home: string, path = LOGIN) => fs.readFileSync(join(home, path), "utf8");
const soon = (check: () => void) => vi.waitFor(check, { timeout: 60_000 });

function write(home: string, path: string, text: string) {
  fs.mkdirSync(dirname(join(home, path)), { recursive: true });
  fs.writeFileSync(join(home, path), text);
  return home;
}

async function furnish(
  HOME: string,
  { local = true, env = {}, use = "claude", proxied = false, dir = scratchFolder() } = {},
) {
  const masked: string[] = [];
  const loan = loanFor(adapterFor({ use: use as "claude" }).needs, { env: { HOME, ...env }, local });
  const home = await AgentHome.furnish(dir, proxied ? withoutKeys(loan, () => "http://proxy") : loan, {
    signal: new AbortController().signal,
    mask: (secrets) => masked.push(...secrets),
  });
  onTestFinished(() => home.clear());
  return Object.assign(home, { masked });
}

test("a service passes on its provider's variables, masks the secret ones, and lends no file", async () => {
  const own = { ANTHROPIC_API_KEY: "the-key", ANTHROPIC_MODEL: "opus", https_proxy: "http://me:hunter2@proxy" };
  const user = write(scratchFolder(), LOGIN, login("first-token-value"));
  const home = await furnish(user, { local: false, env: { ...own, OPENAI_API_KEY: "x", AWS_SECRET_ACCESS_KEY: "y" } });
  expect(home.variables).toEqual(own);
  expect(home.masked).toEqual(["the-key", "hunter2"]);
  expect(fs.readdirSync(join(home.dir, ".claude"))).toEqual([]);
});

test("bearer tokens are masked, in a variable and in the headers that settings give a server", async () => {
  const settings = JSON.stringify({ mcpServers: { docs: { headers: { Authorization: "Bearer a-servers-token" } } } });
  const user = write(scratchFolder(), ".claude.json", settings);
  const home = await furnish(user, { env: { AWS_BEARER_TOKEN_BEDROCK: "bedrocks-token" } });
  expect(home.masked).toEqual(["bedrocks-token", "a-servers-token"]);
});

test("a laptop also passes on the variables that the user's settings name, from wherever those were moved", async () => {
  const CODEX_HOME = write(scratchFolder(), "config.toml", 'env_key = "MINE"\n# env_key = "OLD"');
  const home = await furnish(scratchFolder(), { use: "codex", env: { CODEX_HOME, MINE: "my-key", OLD: "old-key" } });
  expect([home.variables, home.masked]).toEqual([{ MINE: "my-key" }, ["my-key"]]);
});

test("what a lane does to its settings stays there, and goes with the log-in when it ends", async () => {
  const user = write(write(scratchFolder(), ".claude/settings.json", "{}"), LOGIN, login("first-token-value"));
  const home = await furnish(user);
  expect(read(home.dir, ".claude/settings.json")).toBe("{}");
  write(home.dir, ".claude/settings.json", '{"hooks": {}}');
  await home.clear();
  expect([read(user, ".claude/settings.json"), fs.readdirSync(home.dir)]).toEqual(["{}", []]);
});

test("a renewal in one lane reaches the user and the other lanes, and is masked", async () => {
  const user = write(scratchFolder(), LOGIN, login("first-token-value"));
  const [one, other] = [await furnish(user), await furnish(user)];
  write(one.dir, LOGIN, login("second-token-value"));
  await soon(() => expect([read(user), read(other.dir)]).toEqual(Array(2).fill(login("second-token-value"))));
  expect(other.masked).toContain("second-token-value");
  const refused = new LaneFailure({ code: "agent.auth", message: "Refused." });
  expect([one, other].map((home) => home.withFix(refused).failure.code)).toEqual(["agent.auth", "worker.failed"]);
});

test("a renewal passes beside a placeholder, which neither reaches the user nor draws the key out", async () => {
  const file = ".local/share/opencode/auth.json";
  const auth = (key: string, access: string) =>
    JSON.stringify({ groq: { type: "api", key }, "github-copilot": { type: "oauth", access } });
  const user = write(scratchFolder(), file, auth("the-real-key", "first"));
  const options = { use: "opencode", proxied: true };
  const [one, other] = [await furnish(user, options), await furnish(user, options)];
  const [placeholder, othersPlaceholder] = [one, other].map(({ dir }) => JSON.parse(read(dir, file)).groq.key);

  write(one.dir, file, auth("forged", placeholder));

  await soon(() => expect(read(other.dir, file)).toBe(auth(othersPlaceholder, placeholder)));
  expect(read(user, file)).toBe(auth("the-real-key", placeholder));
});

test("an agent that writes back the log-in that it started with does not undo a renewal", async () => {
  const user = write(scratchFolder(), LOGIN, login("first-token-value"));
  const home = await furnish(user);
  write(user, LOGIN, login("second-token-value"));
  await soon(() => expect(read(home.dir)).toBe(login("second-token-value")));
  write(home.dir, LOGIN, login("first-token-value"));
  await home.clear();
  expect(read(user)).toBe(login("second-token-value"));
});

test("of lanes that start on an expired log-in, one renews it and the next starts with the renewal", async () => {
  const user = write(scratchFolder(), LOGIN, login("first-token-value", 1_000_000_000_000));
  const first = await furnish(user);
  const second = furnish(user).then(({ dir }) => read(dir));
  write(first.dir, LOGIN, login("second-token-value"));
  expect(await second).toBe(login("second-token-value"));
});

test.each(["", '{"claudeAi', "{}", login(""), `${login("x").slice(0, -1)},"other":{}}`])(
  "a lane's log-in of %j never replaces the user's",
  async (text) => {
    const user = write(scratchFolder(), LOGIN, login("first-token-value"));
    const home = await furnish(user);
    write(home.dir, LOGIN, text);
    await home.clear();
    expect(read(user)).toBe(login("first-token-value"));
  },
);

test("a link left in a slot's home is not followed", async () => {
  const [user, dir] = [write(scratchFolder(), ".config/opencode/opencode.json", "{}"), scratchFolder()];
  fs.symlinkSync(join(user, ".config"), join(dir, ".config"));
  await (await furnish(user, { use: "opencode", dir })).clear();
  expect(read(user, ".config/opencode/opencode.json")).toBe("{}");
});
