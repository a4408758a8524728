import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse as parseToml } from "smol-toml";
import stripJsonComments from "strip-json-comments";
import type { AgentFolder, AgentSettings, Needs, Variables, WorkerVariables } from "./needs.ts";

/** How a machine reaches any provider. */
export const NETWORK_VARIABLES = /^((https?|all|no)_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR))$/i;

export interface SettingsSource {
  env: WorkerVariables;
  /** On a laptop, the user's settings and log-in are lent too. A service lends only variables. */
  local: boolean;
  /** The plan's `env`, which wins over the worker's. */
  planEnv?: Variables;
}

export function usersFolder({ path, movedTo }: AgentFolder, env: WorkerVariables): string {
  return movedTo || join(env.HOME ?? "/", path);
}

/** The variables whose names pass the test, unless they are empty. */
export function pickVariables(env: WorkerVariables, isWanted: (name: string) => boolean): Variables {
  const entries = Object.entries(env).flatMap(([name, value]) => (value && isWanted(name) ? [[name, value]] : []));
  return Object.fromEntries(entries) as Variables;
}

/** What the agent would be configured by, if the user started it. */
export function readAgentSettings(needs: Needs, { env, local, planEnv }: SettingsSource): AgentSettings {
  const { files, origins } = readFolders(local ? (needs.folders?.(env) ?? []) : [], env);
  const named = variablesNamedIn(files, needs);
  const isAgents = (name: string): boolean =>
    needs.variables !== undefined &&
    (needs.variables.test(name) || NETWORK_VARIABLES.test(name) || named.includes(name));
  const settings = { variables: pickVariables({ ...env, ...planEnv }, isAgents), files, origins, local };
  return needs.prepare?.(settings, env) ?? settings;
}

/** The variables that the user's settings tell the agent to read. */
export function variablesNamedIn(files: AgentSettings["files"], { variablesInSettings }: Needs): string[] {
  if (variablesInSettings === undefined) return [];
  return Object.values(files).flatMap((text) => [...text.matchAll(variablesInSettings)].map(([, name = ""]) => name));
}

/** Those of the folders' settings and log-ins that the user has. */
export function readFolders(
  folders: readonly AgentFolder[],
  env: WorkerVariables,
): Pick<AgentSettings, "files" | "origins"> {
  const files: Record<string, string> = {};
  const origins: Record<string, string> = {};
  for (const folder of folders) {
    const { path, settings = [], login } = folder;
    for (const name of login === undefined ? settings : [...settings, login]) {
      const origin = join(usersFolder(folder, env), name);
      const text = readIfThere(origin);
      if (text === null) continue;
      files[join(path, name)] = text;
      origins[join(path, name)] = origin;
    }
  }
  return { files, origins };
}

function readIfThere(file: string): string | null {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return null;
  }
}

/** JSON as the agents read it, with comments and trailing commas. Undefined for a text that is missing or broken. */
export function parseJsonSettings(text: string | undefined): unknown {
  try {
    return JSON.parse(stripJsonComments((text ?? "").trim(), { trailingCommas: true }));
  } catch {
    return undefined;
  }
}

/** Undefined for a text that is broken. */
export function parseTomlSettings(text: string): unknown {
  try {
    return parseToml(text.trim());
  } catch {
    return undefined;
  }
}

export function withVariables(settings: AgentSettings, variables: Variables): AgentSettings {
  return { ...settings, variables: { ...settings.variables, ...variables } };
}

/** For variables that the file at `path` sets. */
export function withVariablesFrom(settings: AgentSettings, path: string, variables: Variables): AgentSettings {
  const origins = Object.keys(variables).map((name) => [name, settings.origins[path] ?? path] as const);
  return { ...withVariables(settings, variables), origins: { ...settings.origins, ...Object.fromEntries(origins) } };
}

export function withFile(settings: AgentSettings, path: string, text: string): AgentSettings {
  return { ...settings, files: { ...settings.files, [path]: text } };
}

export function withoutFile(settings: AgentSettings, path: string): AgentSettings {
  const { [path]: _dropped, ...files } = settings.files;
  return { ...settings, files };
}

/** Where the user has put a variable or a file of the settings, for a message. */
export function originOf({ origins }: AgentSettings, name: string): string {
  return origins[name] ?? name;
}
