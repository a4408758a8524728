import { stringify } from "smol-toml";
import { z } from "zod";
import {
  originOf,
  parseJsonSettings,
  parseTomlSettings,
  withFile,
  withoutFile,
  withVariables,
} from "../home/agent-settings.ts";
import type { AgentSettings } from "../home/needs.ts";
import { credentialsOf } from "../login/clouds.ts";
import { keyDisplacesSubscription, keysInHeaders, present, type Caveat, type LogIn } from "../login/log-in.ts";

const CONFIG_FILE = ".codex/config.toml";
const AUTH_FILE = ".codex/auth.json";
const API_URL = "https://api.openai.com/v1";
const ACCOUNT_URLS = ["https://chatgpt.com", "https://auth.openai.com"];
const LOCAL_SERVERS: Record<string, string> = { ollama: "http://localhost:11434", lmstudio: "http://localhost:1234" };

const text = z.string().optional();
const providerSchema = z.looseObject({
  base_url: text,
  env_key: text,
  experimental_bearer_token: text,
  requires_openai_auth: z.boolean().optional(),
  http_headers: z.record(z.string(), z.string()).optional(),
});
type Provider = z.output<typeof providerSchema>;

const configSchema = z.looseObject({
  profile: text,
  profiles: z.record(z.string(), z.looseObject({ model_provider: text })).optional(),
  model_provider: text,
  model_providers: z.record(z.string(), providerSchema).optional(),
  openai_base_url: text,
  chatgpt_base_url: text,
  cli_auth_credentials_store: text,
});
type Config = z.output<typeof configSchema>;

const authSchema = z.object({ auth_mode: text, OPENAI_API_KEY: z.string().nullish(), tokens: z.unknown().optional() });

/** Codex names its entry after the path of its home folder, and a lane's is another. */
const KEYCHAIN_IS_OUT_OF_REACH: Caveat = {
  message: "codex keeps its log-in in the system's keychain, where a lane cannot find it.",
  action:
    'Set cli_auth_credentials_store = "file" in its config.toml and run `codex login` again, or set CODEX_API_KEY.',
};

export function codexLogIn(settings: AgentSettings): LogIn {
  const config = configSchema.safeParse(parseTomlSettings(settings.files[CONFIG_FILE] ?? "")).data ?? {};
  const id = config.profiles?.[config.profile ?? ""]?.model_provider ?? config.model_provider ?? "openai";
  const storedKey = authSchema.safeParse(parseJsonSettings(settings.files[AUTH_FILE])).data?.OPENAI_API_KEY;
  const { CODEX_API_KEY, OPENAI_API_KEY } = settings.variables;
  const ofProviders = Object.values(config.model_providers ?? {}).flatMap((each) => keysOf(each, settings));
  const allKeys = [...present(CODEX_API_KEY, OPENAI_API_KEY, storedKey), ...ofProviders];
  return { ...logInAt(id, config, settings), spareKeys: allKeys };
}

function logInAt(id: string, config: Config, settings: AgentSettings): LogIn {
  if (id === "amazon-bedrock")
    return { source: credentialsOf("aws"), readable: [credentialsOf("aws")], clouds: ["aws"] };
  const own = config.model_providers?.[id];
  if (id === "openai" || own === undefined) {
    const localServer = LOCAL_SERVERS[id];
    if (localServer !== undefined) return { source: localServer, directUrls: [localServer] };
    const baseUrl = settings.variables.OPENAI_BASE_URL ?? config.openai_base_url ?? API_URL;
    return openAiLogIn(settings, config, baseUrl, (lanes, address) =>
      withVariables(lanes, { OPENAI_BASE_URL: address }),
    );
  }

  const baseUrl = own.base_url ?? API_URL;
  const redirect: Redirect = (lanes, address) => {
    const model_providers = { ...config.model_providers, [id]: { ...own, base_url: address } };
    return withFile(lanes, CONFIG_FILE, stringify({ ...config, model_providers }));
  };
  const keys = keysOf(own, settings);
  if (keys.length === 0 && own.requires_openai_auth) return openAiLogIn(settings, config, baseUrl, redirect);
  if (keys.length === 0) return { source: own.env_key ? null : originOf(settings, CONFIG_FILE), directUrls: [baseUrl] };

  const provider = { baseUrl, keys, keyHeaders: keysInHeaders(Object.entries(own.http_headers ?? {})).keyHeaders };
  return {
    source: own.env_key ?? originOf(settings, CONFIG_FILE),
    providers: [provider],
    behindProxy: (lent, addressOf) =>
      redirect(own.requires_openai_auth ? lent : withoutFile(lent, AUTH_FILE), addressOf(provider)),
  };
}

type Redirect = (settings: AgentSettings, address: string) => AgentSettings;

/** CODEX_API_KEY beats what `codex login` has stored, and that beats OPENAI_API_KEY. */
function openAiLogIn(settings: AgentSettings, config: Config, baseUrl: string, redirect: Redirect): LogIn {
  const { CODEX_API_KEY, OPENAI_API_KEY } = settings.variables;
  const store = config.cli_auth_credentials_store ?? "file";
  const file = store === "keyring" ? undefined : settings.files[AUTH_FILE];
  const stored = authSchema.safeParse(parseJsonSettings(file)).data;
  const isSubscription = Boolean(stored?.tokens) && stored?.auth_mode !== "apikey";
  const authFile = originOf(settings, AUTH_FILE);

  if (isSubscription && !CODEX_API_KEY) {
    const directUrls = present(baseUrl, config.chatgpt_base_url, ...ACCOUNT_URLS);
    return { source: authFile, readable: [authFile], directUrls };
  }
  const sources = { CODEX_API_KEY, [authFile]: stored?.OPENAI_API_KEY, OPENAI_API_KEY };
  const source = Object.entries(sources).find(([, key]) => key)?.[0];
  if (source === undefined) {
    const isInKeychain = store === "keyring" || store === "auto";
    return { source: null, directUrls: [baseUrl], caveat: isInKeychain ? KEYCHAIN_IS_OUT_OF_REACH : undefined };
  }

  const provider = { baseUrl, keys: present(...Object.values(sources)) };
  return {
    source,
    providers: [provider],
    caveat: isSubscription ? keyDisplacesSubscription("codex", source) : undefined,
    behindProxy: (lent, addressOf) =>
      redirect(source === authFile ? lent : withoutFile(lent, AUTH_FILE), addressOf(provider)),
  };
}

function keysOf(
  { env_key = "", experimental_bearer_token, http_headers = {} }: Provider,
  settings: AgentSettings,
): string[] {
  const inHeaders = keysInHeaders(Object.entries(http_headers)).keys;
  return present(settings.variables[env_key], experimental_bearer_token, ...inHeaders);
}
