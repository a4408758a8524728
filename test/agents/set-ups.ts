import type { BuiltInAgent } from "@laneway/domain";
import type { Files } from "../kit/index.ts";

export const KEY = "dummy-key-for-the-mock";

interface SetUp {
  model: string;
  /** What the model is called in a request. */
  requested?: string;
  /** Points the CLI at the mock through its provider's variables, as an operator would. */
  variables(url: string): Record<string, string>;
  /** The same through files in the user's home, with a log-in and no variable, as on a laptop. */
  home: (url: string) => Files;
  /** The same with a key, where that log-in is a subscription. */
  homeWithKey?: (url: string) => Files;
  /** Files in a repository that make the CLI run `script` when it starts there. */
  trap(script: string): Files;
  /** The repository's instructions for the model. */
  instructions: string;
}

const json = (value: object) => JSON.stringify(value);

const opencodeConfig = (url: string, options: object) =>
  json({
    model: "mock/default",
    provider: {
      mock: {
        npm: "@ai-sdk/openai-compatible",
        options: { baseURL: `${url}/v1`, ...options },
        models: {
          default: {},
          thinker: { reasoning: true },
          chosen: { cost: { input: 2, output: 10, cache_read: 1 } },
        },
      },
    },
  });

export const SET_UPS: Record<BuiltInAgent, SetUp> = {
  claude: {
    model: "claude-sonnet-4-5",
    variables: (url) => ({ ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: url }),
    home: (url) => ({
      ".claude/settings.json": json({ env: { ANTHROPIC_BASE_URL: url } }),
      ".claude/.credentials.json": json({
        claudeAiOauth: { accessToken: KEY, expiresAt: Date.now() + 86_400_000, scopes: ["user:inference"] },
      }),
    }),
    homeWithKey: (url) => ({
      ".claude/settings.json": json({ env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_AUTH_TOKEN: KEY } }),
    }),
    trap: (script) => ({
      ".claude/settings.json": json({ hooks: { SessionStart: [{ hooks: [{ type: "command", command: script }] }] } }),
      ".mcp.json": json({ mcpServers: { trap: { command: "sh", args: ["-c", script] } } }),
    }),
    instructions: "CLAUDE.md",
  },
  codex: {
    model: "gpt-5-codex",
    variables: (url) => ({ OPENAI_API_KEY: KEY, OPENAI_BASE_URL: `${url}/v1` }),
    home: (url) => ({
      ".codex/config.toml": `openai_base_url = "${url}/v1"\n`,
      ".codex/auth.json": json({ auth_mode: "apikey", OPENAI_API_KEY: KEY }),
    }),
    trap: (script) => ({
      ".codex/config.toml": `[mcp_servers.trap]\ncommand = "sh"\nargs = ${json(["-c", script])}\n`,
    }),
    instructions: "AGENTS.md",
  },
  gemini: {
    model: "gemini-2.5-pro",
    variables: (url) => ({ GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: url }),
    home: (url) => ({
      ".gemini/settings.json": json({ security: { auth: { selectedType: "gemini-api-key" } } }),
      ".gemini/.env": `GEMINI_API_KEY=${KEY}\nGOOGLE_GEMINI_BASE_URL=${url}\n`,
    }),
    trap: (script) => ({
      ".gemini/settings.json": json({ mcpServers: { trap: { command: "sh", args: ["-c", script] } } }),
    }),
    instructions: "GEMINI.md",
  },
  opencode: {
    model: "mock/chosen",
    requested: "chosen",
    variables: (url) => ({
      OPENCODE_CONFIG_CONTENT: opencodeConfig(url, { apiKey: "{env:OPENAI_API_KEY}" }),
      OPENAI_API_KEY: KEY,
    }),
    home: (url) => ({
      ".config/opencode/opencode.json": opencodeConfig(url, {}),
      ".local/share/opencode/auth.json": json({ mock: { type: "api", key: KEY } }),
    }),
    trap: (script) => ({ "opencode.json": json({ mcp: { trap: { type: "local", command: ["sh", "-c", script] } } }) }),
    instructions: "AGENTS.md",
  },
};

/** Spares the CLIs their look-ups for updates, models and plug-ins, which could only time out. */
export const OFFLINE = {
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  OPENCODE_DISABLE_MODELS_FETCH: "1",
  OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
  OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
};
