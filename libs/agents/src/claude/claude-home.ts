import { join } from "node:path";
import { z } from "zod";
import { NETWORK_VARIABLES, parseJsonSettings, withFile, withVariablesFrom } from "../home/agent-settings.ts";
import type { AgentFolder, AgentSettings, Variables, WorkerVariables } from "../home/needs.ts";

export const PROVIDER_VARIABLES =
  /^(ANTHROPIC_\w+|CLAUDE_CODE_(OAUTH_TOKEN|USE_(BEDROCK|VERTEX|FOUNDRY)|SKIP_\w+_AUTH|GOOGLE_CREDENTIAL_HOSTS)|AWS_(REGION|BEARER_TOKEN_BEDROCK)|CLOUD_ML_REGION)$/;

const SETTINGS = ["settings.json", "CLAUDE.md"];
const LIBRARIES = ["agents", "commands", "hooks", "plugins", "rules", "skills"];

/** Where Claude Code's things are in a lane's home. */
export interface ClaudeLayout {
  /** Holds its settings and its conversations. */
  folder: string;
  /** Its record of the account, and of the user's MCP servers. */
  stateFile: string;
  folders(env: WorkerVariables): AgentFolder[];
  /** The variables that lead it to this layout. */
  variablesFor(home: string): Variables;
  /** The same for where the user's log-in is. */
  logInVariables(env: WorkerVariables): Variables;
}

const LOG_IN_IN_A_FILE: ClaudeLayout = {
  folder: ".claude",
  stateFile: ".claude.json",
  folders: ({ CLAUDE_CONFIG_DIR: movedTo }) => [
    { path: ".", movedTo, settings: [".claude.json"] },
    { path: ".claude", movedTo, settings: SETTINGS, libraries: LIBRARIES, login: ".credentials.json" },
  ],
  variablesFor: () => ({}),
  logInVariables: () => ({}),
};

/**
 * On macOS every Claude Code shares one log-in in the keychain, and two that renew it at once can log the user out.
 * They take turns through a lock in their storage folder, so a lane has to use the user's. That folder's path also
 * names the keychain's entry, unless it is the default `~/.claude`. So there the lane's `~/.claude` is a link to the
 * user's, and the lane's own things are beside it.
 */
const LOG_IN_IN_THE_KEYCHAIN: ClaudeLayout = {
  folder: ".claude-lane",
  stateFile: ".claude-lane/.claude.json",
  folders: ({ CLAUDE_CONFIG_DIR: movedTo, HOME = "/" }) => [
    { path: ".claude-lane", movedTo: movedTo || HOME, settings: [".claude.json"] },
    { path: ".claude-lane", movedTo: movedTo || join(HOME, ".claude"), settings: SETTINGS, libraries: LIBRARIES },
    { path: ".", libraries: [".claude"] },
    { path: "Library", libraries: ["Keychains"] },
  ],
  variablesFor: (home) => ({ CLAUDE_CONFIG_DIR: join(home, ".claude-lane") }),
  logInVariables: (env) => ({
    CLAUDE_SECURESTORAGE_CONFIG_DIR: env.CLAUDE_SECURESTORAGE_CONFIG_DIR ?? env.CLAUDE_CONFIG_DIR ?? "",
  }),
};

export function claudeLayout(platform = process.platform): ClaudeLayout {
  return platform === "darwin" ? LOG_IN_IN_THE_KEYCHAIN : LOG_IN_IN_A_FILE;
}

const settingsSchema = z.looseObject({ env: z.record(z.string(), z.unknown()) });

/** The `env` of its settings would win over the variables that a lane sets. So what a lane may change is moved out. */
export function moveVariablesOutOfSettings(settings: AgentSettings, { folder }: ClaudeLayout): AgentSettings {
  const file = join(folder, "settings.json");
  const written = settingsSchema.safeParse(parseJsonSettings(settings.files[file])).data;
  if (written === undefined) return settings;

  const moved: Record<string, string> = {};
  const staying: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(written.env)) {
    if (PROVIDER_VARIABLES.test(name) || NETWORK_VARIABLES.test(name)) moved[name] = String(value);
    else staying[name] = value;
  }
  return withFile(withVariablesFrom(settings, file, moved), file, JSON.stringify({ ...written, env: staying }));
}
