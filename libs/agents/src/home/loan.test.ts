import fs from "node:fs";
import { dirname, join } from "node:path";
import type { BuiltInAgent } from "@laneway/domain";
import { expect, test } from "vitest";
import { adapterFor } from "../adapters.ts";
import { scratchFolder } from "../testing/replay.ts";
import { loanFor, withoutKeys, type ProviderRoute } from "./loan.ts";
import { findOutdated } from "./readiness.ts";

const KEY = "the-real-key-of-the-user";
const json = (value: object) => JSON.stringify(value);
type Texts = Record<string, string>;

function folderWith(files: Texts) {
  const folder = scratchFolder();
  for (const [path, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, path)), { recursive: true });
    fs.writeFileSync(join(folder, path), text, { mode: 0o755 });
  }
  return folder;
}

function lend(use: BuiltInAgent, files: Texts, env: Texts = {}, { local = true, planEnv = {}, model = "" } = {}) {
  const { needs } = adapterFor({ use, model: model || undefined });
  const routes: ProviderRoute[] = [];
  const loan = withoutKeys(
    loanFor(needs, { env: { HOME: folderWith(files), ...env }, local, planEnv }),
    (route) => `http://proxy/${routes.push(route)}`,
  );
  return { ...loan, routes, lent: json(loan.lanes) };
}

const CLAUDE_ACCOUNT = { ".claude/.credentials.json": json({ claudeAiOauth: { accessToken: "account-token" } }) };
const CODEX_ACCOUNT = { ".codex/auth.json": json({ tokens: { access_token: "account-token" } }) };
const GATEWAY = "https://gateway.test/v1";

test.each<[BuiltInAgent, string, Texts, Texts, string]>([
  ["claude", "a variable", {}, { ANTHROPIC_API_KEY: KEY }, "https://api.anthropic.com"],
  ["claude", "a long-lived token", {}, { CLAUDE_CODE_OAUTH_TOKEN: KEY }, "https://api.anthropic.com"],
  ["claude", "its state", { ".claude.json": json({ primaryApiKey: KEY }) }, {}, "https://api.anthropic.com"],
  [
    "claude",
    "its settings",
    { ".claude/settings.json": json({ env: { ANTHROPIC_AUTH_TOKEN: KEY, ANTHROPIC_BASE_URL: GATEWAY } }) },
    { ANTHROPIC_BASE_URL: "https://shell.test" },
    GATEWAY,
  ],
  [
    "claude",
    "a header",
    {},
    { ANTHROPIC_API_KEY: "none", ANTHROPIC_BASE_URL: GATEWAY, ANTHROPIC_CUSTOM_HEADERS: `X-Team: a\nX-Auth: ${KEY}` },
    GATEWAY,
  ],
  ["codex", "its log-in", { ".codex/auth.json": json({ OPENAI_API_KEY: KEY }) }, {}, "https://api.openai.com/v1"],
  [
    "codex",
    "a provider's variable",
    {
      ".codex/config.toml": `\uFEFFmodel_provider = "own"\r\n[model_providers.own]\r\nbase_url = "${GATEWAY}"\r\nenv_key = "MINE"`,
    },
    { MINE: KEY },
    GATEWAY,
  ],
  [
    "gemini",
    "its .env",
    { ".gemini/.env": `\uFEFFGEMINI_API_KEY="${KEY}"\r\n` },
    {},
    "https://generativelanguage.googleapis.com",
  ],
  ["opencode", "a variable", {}, { GROQ_API_KEY: KEY }, "https://api.groq.com/openai/v1"],
  [
    "opencode",
    "its settings",
    {
      ".config/opencode/opencode.jsonc": `// Mine\n{"provider": {"own": {"options": {"baseURL": "${GATEWAY}", "apiKey": "${KEY}",}}}}`,
    },
    {},
    GATEWAY,
  ],
])("%s's key in %s stays with the proxy", (use, _where, files, env, baseUrl) => {
  const { lent, routes, logIn } = lend(use, files, env);
  expect(routes.map((route) => route.baseUrl)).toEqual([baseUrl]);
  const [placeholder] = [...routes[0]!.keysByPlaceholder].find(([, key]) => key === KEY)!;
  expect([lent.includes(KEY), lent.includes(placeholder), lent.includes("http://proxy/1")]).toEqual([
    false,
    true,
    true,
  ]);
  expect(logIn.readable ?? []).toEqual([]);
});

test.each([
  ["claude", ".claude/settings.json", `{"env": {"ANTHROPIC_API_KEY": "${KEY}"}`],
  ["codex", ".codex/config.toml", `[model_providers.own\nexperimental_bearer_token = "${KEY}"`],
] as const)("%s's key in a broken %s stays out of the lane, and the file is named", (use, file, text) => {
  const { lent, logIn } = lend(use, { [file]: text });
  expect(lent).not.toContain(KEY);
  expect(logIn.caveat!.message).toContain(`${file} cannot be parsed`);
});

test("a key that is a plain word is replaced only where it is a key", () => {
  const config = { provider: { ollama: { options: { baseURL: "http://ollama:11434/v1", apiKey: "ollama" } } } };
  const file = ".config/opencode/opencode.json";
  const { options } = JSON.parse(lend("opencode", { [file]: json(config) }).lanes.files[file]!).provider.ollama;
  expect(options).toEqual({ baseURL: "http://ollama:11434/v1", apiKey: expect.stringContaining("placeholder") });
});

test.each([
  ["claude", CLAUDE_ACCOUNT, "ANTHROPIC_API_KEY"],
  ["codex", CODEX_ACCOUNT, "CODEX_API_KEY"],
] as const)("%s says that a key displaces the subscription, which the lane then lacks", (use, files, name) => {
  const { logIn, lent } = lend(use, files, { [name]: KEY });
  expect(logIn.caveat!.message).toBe(`${use} pays with the key in ${name}, and not with your subscription.`);
  expect(lent).not.toContain("account-token");
});

test("a subscription stays readable, and a key that it beats does not", () => {
  const { logIn, lent, routes } = lend("codex", CODEX_ACCOUNT, { OPENAI_API_KEY: KEY });
  expect([logIn.readable, routes]).toEqual([[expect.stringMatching(/auth\.json$/)], []]);
  expect([lent.includes("account-token"), lent.includes(KEY)]).toEqual([true, false]);
});

const geminiUsing = (selectedType: string) => ({
  ".gemini/settings.json": json({ security: { auth: { selectedType } } }),
});

test.each([
  ["codex", { ".codex/config.toml": 'cli_auth_credentials_store = "keyring"' }, 'cli_auth_credentials_store = "file"'],
  ["gemini", geminiUsing("gemini-api-key"), "~/.gemini/.env"],
  ["gemini", { ...geminiUsing("oauth-personal"), ".gemini/oauth_creds.json": "{}" }, "GOOGLE_CLOUD_PROJECT"],
] as const)("%s's log-in that cannot work comes with its fix", (use, files, fix) => {
  expect(lend(use, files).logIn.caveat!.action).toContain(fix);
});

test("a cloud's credentials are lent only to an agent whose model is there, and on a service at no plan's word", () => {
  const files = { ".aws/credentials": "aws_secret_access_key = from-the-file" };
  const env = { AWS_SECRET_ACCESS_KEY: "from-the-shell", AWS_WEB_IDENTITY_TOKEN_FILE: "/run/secrets/aws" };
  const bedrock = { CLAUDE_CODE_USE_BEDROCK: "1" };
  const model = "amazon-bedrock/any";

  for (const loan of [lend("claude", files, { ...env, ...bedrock }), lend("opencode", files, env, { model })]) {
    expect(loan.lent).toMatch(/from-the-shell.*from-the-file/);
    expect(loan.secrets).toEqual(expect.arrayContaining(["from-the-shell", "from-the-file"]));
    expect(loan.namedFiles).toEqual(["/run/secrets/aws"]);
  }
  expect(lend("claude", files, env).lent).not.toContain("from-the");
  expect(lend("claude", files, env, { local: false, planEnv: bedrock }).lent).not.toContain("from-the");
  expect(lend("opencode", files, env, { local: false, model }).lent).not.toContain("from-the");
});

const npmPackage = (version: string) => ({ "package.json": json({ name: "@google/gemini-cli", version }) });

test.each([
  ["gemini", "bin", npmPackage("0.9.0"), true],
  ["gemini", "bin", npmPackage("0.100.0-nightly.1"), false],
  ["gemini", "bin", { "package.json": json({ name: "dotfiles", version: "0.0.1" }) }, false],
  ["codex", "Caskroom/codex/0.46.0", {}, true],
  ["codex", "nvm/versions/0.46.0", {}, false],
] as const)("whether %s in %s with %j is too old: %s", (use, folder, files, isTooOld) => {
  const PATH = join(folderWith({ ...files, [`${folder}/${use}`]: "" }), folder);
  expect(findOutdated(adapterFor({ use }).needs, { PATH }) !== null).toBe(isTooOld);
});
