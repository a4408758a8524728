import { z } from "zod";
import { originOf, parseJsonSettings, withVariables } from "../home/agent-settings.ts";
import type { AgentSettings } from "../home/needs.ts";
import { credentialsOf, type Cloud } from "../login/clouds.ts";
import { keysInHeaders, present, type KeyedProvider, type LogIn } from "../login/log-in.ts";
import { KNOWN_PROVIDERS } from "./opencode-providers.ts";

/** Of these, a later one wins, and a variable wins over them all. */
const CONFIG_FILES = ["config.json", "opencode.json", "opencode.jsonc"].map((name) => `.config/opencode/${name}`);
const CONFIG_VARIABLE = "OPENCODE_CONFIG_CONTENT";
const AUTH_FILE = ".local/share/opencode/auth.json";
const AUTH_VARIABLE = "OPENCODE_AUTH_CONTENT";

const text = z.string().optional();
const optionsSchema = z.looseObject({
  baseURL: text,
  apiKey: text,
  headers: z.record(z.string(), z.string()).optional(),
});
const providerSchema = z.looseObject({ api: text, options: optionsSchema.optional() });
const configSchema = z
  .looseObject({ model: text, provider: z.record(z.string(), providerSchema).optional() })
  .catch({});
type Config = z.output<typeof configSchema>;
const authSchema = z.record(z.string(), z.object({ type: z.string(), key: text })).catch({});

/** How opencode logs in at one provider. */
interface Access {
  id: string;
  /** Undefined for a provider that takes no log-in, or has none. */
  source: string | undefined;
  keyed?: KeyedProvider;
  directUrls?: readonly string[];
  cloud?: Cloud;
}

/** opencode may use several providers in one session, so each that it has a log-in for is looked at. */
export function opencodeLogIn(settings: AgentSettings, model: string | undefined): LogIn {
  const configs = [...CONFIG_FILES, CONFIG_VARIABLE].map((name) => ({ name, config: readConfig(settings, name) }));
  const configured = configs.flatMap(({ config }) => Object.keys(config.provider ?? {}));
  const usersChoice = providerOf(configs.findLast(({ config }) => config.model)?.config.model);
  const chosen = providerOf(model) ?? usersChoice;
  // On a service, a plan's choice of model must not be enough to get the worker's own cloud credentials.
  const wanted = new Set(present(...configured, usersChoice, settings.local ? chosen : undefined));

  const ids = new Set([...configured, ...Object.keys(readAuth(settings).entries), ...Object.keys(KNOWN_PROVIDERS)]);
  const accesses = [...ids]
    .map((id) => accessTo(id, settings, configs, wanted.has(id)))
    .filter(({ id, source }) => source !== undefined || wanted.has(id) || id === chosen);
  const paying = accesses.filter(({ id }) => chosen === undefined || id === chosen).map(({ source }) => source);
  return {
    source: [...new Set(present(...paying))].join(" or ") || null,
    providers: accesses.flatMap(({ keyed }) => keyed ?? []),
    readable: [...new Set(accesses.flatMap(({ source, keyed }) => (keyed ? [] : present(source))))],
    directUrls: accesses.flatMap(({ directUrls = [] }) => directUrls),
    clouds: accesses.flatMap(({ cloud }) => cloud ?? []),
    behindProxy(lent, addressOf) {
      const config = readConfig(settings, CONFIG_VARIABLE);
      const provider = { ...config.provider };
      for (const { id, keyed } of accesses) {
        if (keyed) provider[id] = { ...provider[id], options: { ...provider[id]?.options, baseURL: addressOf(keyed) } };
      }
      return withVariables(lent, { [CONFIG_VARIABLE]: JSON.stringify({ ...config, provider }) });
    },
  };
}

function accessTo(
  id: string,
  settings: AgentSettings,
  configs: readonly { name: string; config: Config }[],
  isWanted: boolean,
): Access {
  const known = KNOWN_PROVIDERS[id] ?? {};
  if (known.cloud)
    return isWanted ? { id, source: credentialsOf(known.cloud), cloud: known.cloud } : { id, source: undefined };

  const { variables } = settings;
  const filled = (value = ""): string => value.replaceAll(/\{env:(\w+)\}/g, (_, name: string) => variables[name] ?? "");
  const sections = configs.flatMap(({ name, config }) => {
    const section = config.provider?.[id];
    return section ? [{ origin: originOf(settings, name), api: section.api, ...section.options }] : [];
  });
  const writtenUrls = [...sections.map(({ api }) => api), ...sections.map(({ baseURL }) => baseURL)];
  const baseUrl = present(known.baseUrl, ...writtenUrls.map(filled)).at(-1);
  const headers = sections.flatMap((section) => Object.entries(section.headers ?? {}));
  const inHeaders = keysInHeaders(headers.map(([name, value]) => [name, filled(value)]));

  const auth = readAuth(settings);
  const stored = auth.entries[id];
  const keys = [
    ...sections.toReversed().map(({ origin, apiKey }) => ({ source: origin, key: filled(apiKey) })),
    { source: auth.origin, key: stored?.key ?? "" },
    ...(known.keyVariables ?? []).map((name) => ({ source: name, key: variables[name] ?? "" })),
    ...inHeaders.keys.map((key) => ({ source: sections.at(-1)?.origin ?? id, key })),
  ].filter(({ key }) => key !== "");

  const isRenewed = stored !== undefined && stored.type !== "api";
  const source = isRenewed ? auth.origin : keys[0]?.source;
  // A key in a file of its own is read by opencode, inside the lane.
  const isReadInLane = keys.some(({ key }) => key.includes("{file:"));
  if (source === undefined || baseUrl === undefined || isRenewed || isReadInLane)
    return { id, source, directUrls: present(baseUrl, ...(known.directUrls ?? [])) };
  return { id, source, keyed: { baseUrl, keys: keys.map(({ key }) => key), keyHeaders: inHeaders.keyHeaders } };
}

function providerOf(model: string | undefined): string | undefined {
  return model?.split("/")[0];
}

function readConfig({ files, variables }: AgentSettings, name: string): Config {
  return configSchema.parse(parseJsonSettings(files[name] ?? variables[name]));
}

function readAuth(settings: AgentSettings): { origin: string; entries: z.output<typeof authSchema> } {
  const inVariable = settings.variables[AUTH_VARIABLE];
  return {
    origin: inVariable ? AUTH_VARIABLE : originOf(settings, AUTH_FILE),
    entries: authSchema.parse(parseJsonSettings(inVariable ?? settings.files[AUTH_FILE])),
  };
}
