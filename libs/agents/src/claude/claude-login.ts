import { join } from "node:path";
import { z } from "zod";
import { originOf, parseJsonSettings, withFile, withVariables } from "../home/agent-settings.ts";
import type { AgentSettings } from "../home/needs.ts";
import { credentialsOf, type Cloud } from "../login/clouds.ts";
import { isSwitchedOn, keyDisplacesSubscription, keysInHeaders, present, type LogIn } from "../login/log-in.ts";
import type { ClaudeLayout } from "./claude-home.ts";

const API_URL = "https://api.anthropic.com";
const ACCOUNT_URLS = [API_URL, "https://platform.claude.com", "https://claude.ai"];

const CLOUD_SWITCHES: readonly { cloud: Cloud; switchName: string; urlName: string }[] = [
  { cloud: "aws", switchName: "CLAUDE_CODE_USE_BEDROCK", urlName: "ANTHROPIC_BEDROCK_BASE_URL" },
  { cloud: "google", switchName: "CLAUDE_CODE_USE_VERTEX", urlName: "ANTHROPIC_VERTEX_BASE_URL" },
  { cloud: "azure", switchName: "CLAUDE_CODE_USE_FOUNDRY", urlName: "ANTHROPIC_FOUNDRY_BASE_URL" },
];
/** In the order in which Claude Code prefers them. Each of them beats a stored log-in. */
const KEY_VARIABLES = ["ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN"];

const helperSchema = z.object({ apiKeyHelper: z.string().min(1) });
const stateSchema = z.object({ primaryApiKey: z.string().optional(), oauthAccount: z.unknown().optional() }).catch({});
const credentialsSchema = z.looseObject({ claudeAiOauth: z.object({}) });

export function claudeLogIn(settings: AgentSettings, { folder, stateFile }: ClaudeLayout): LogIn {
  const { variables, files } = settings;
  const settingsFile = join(folder, "settings.json");
  const credentialsFile = join(folder, ".credentials.json");
  const baseUrl = variables.ANTHROPIC_BASE_URL || API_URL;
  const state = stateSchema.parse(parseJsonSettings(files[stateFile]));
  const credentials = credentialsSchema.safeParse(parseJsonSettings(files[credentialsFile])).data;
  const keys = present(...KEY_VARIABLES.map((name) => variables[name]), state.primaryApiKey);

  const inCloud = CLOUD_SWITCHES.find(({ switchName }) => isSwitchedOn(variables[switchName]));
  if (inCloud) {
    const source = credentialsOf(inCloud.cloud);
    const directUrls = present(variables[inCloud.urlName]);
    return { source, readable: [source], clouds: [inCloud.cloud], directUrls, spareKeys: keys };
  }
  const spareKeys = present(variables.AWS_BEARER_TOKEN_BEDROCK, variables.ANTHROPIC_FOUNDRY_API_KEY);
  if (helperSchema.safeParse(parseJsonSettings(files[settingsFile])).success) {
    const source = `the apiKeyHelper in ${originOf(settings, settingsFile)}`;
    return { source, readable: [source], directUrls: [baseUrl], spareKeys };
  }

  const keyVariable = KEY_VARIABLES.find((name) => variables[name]);
  // A subscription is in its own file, or else in the keychain, of which only the record of the account tells.
  const isInKeychain = state.oauthAccount !== undefined && state.primaryApiKey === undefined;
  const subscription = credentials ? originOf(settings, credentialsFile) : isInKeychain ? "the keychain" : null;
  if (keyVariable === undefined && (subscription !== null || state.primaryApiKey === undefined)) {
    const directUrls = [baseUrl, ...ACCOUNT_URLS];
    return { source: subscription, readable: present(subscription), directUrls, spareKeys: [...keys, ...spareKeys] };
  }

  const source = originOf(settings, keyVariable ?? stateFile);
  const custom = keysInHeaders(headersIn(variables.ANTHROPIC_CUSTOM_HEADERS ?? ""));
  const provider = { baseUrl, keys: [...keys, ...custom.keys], keyHeaders: custom.keyHeaders };
  const displaces = subscription !== null && keyVariable !== "CLAUDE_CODE_OAUTH_TOKEN";
  return {
    source,
    providers: [provider],
    spareKeys,
    caveat: displaces ? keyDisplacesSubscription("claude", source) : undefined,
    behindProxy(lent, addressOf) {
      const redirected = withVariables(lent, { ANTHROPIC_BASE_URL: addressOf(provider) });
      if (credentials === undefined) return redirected;
      // The rest of that file is the log-ins of MCP servers.
      return withFile(redirected, credentialsFile, JSON.stringify({ ...credentials, claudeAiOauth: undefined }));
    },
  };
}

/** One `Name: value` on each line. */
function headersIn(lines: string): [string, string][] {
  return [...lines.matchAll(/^([^:\n]+):(.*)$/gm)].map(([, name = "", value = ""]) => [name, value]);
}
