import { CLOUDS } from "../login/clouds.ts";
import { logInWith } from "../login/find-log-in.ts";
import { present, type KeyedProvider, type LogIn } from "../login/log-in.ts";
import { placeholdersFor, withPlaceholders } from "../login/placeholders.ts";
import {
  pickVariables,
  readAgentSettings,
  readFolders,
  variablesNamedIn,
  type SettingsSource,
} from "./agent-settings.ts";
import type { AgentFolder, AgentSettings, Needs, WorkerVariables } from "./needs.ts";
import { findLogIn } from "./readiness.ts";
import { secretsInText, secretsInVariables } from "./secrets.ts";

/** What one run of an agent is lent of the user's set-up, or of a service's. */
export interface Loan {
  needs: Needs;
  env: WorkerVariables;
  logIn: LogIn;
  folders: readonly AgentFolder[];
  /** The settings as the user has them, and as the lane gets them. */
  users: AgentSettings;
  lanes: AgentSettings;
  /** Files of a cloud's credentials, which a variable names. */
  namedFiles: readonly string[];
  /** The providers whose keys the agent holds itself, and whatever else it has to reach without the proxy. */
  providerUrls: readonly string[];
  directUrls: readonly string[];
  /** The values to mask. */
  secrets: readonly string[];
}

/** A provider as the proxy needs to know it. */
export interface ProviderRoute {
  baseUrl: string;
  keysByPlaceholder: ReadonlyMap<string, string>;
  keyHeaders: readonly string[];
}

/** The loan in which the agent gets its keys as they are. */
export function loanFor(needs: Needs, source: SettingsSource): Loan {
  const { env, local } = source;
  const own = readAgentSettings(needs, source);
  const logIn = logInWith(needs, own);
  // A service's cloud credentials are the operator's to give, so there a plan's `env` cannot call for them.
  const { clouds: cloudNames = [] } = local ? logIn : findLogIn(needs, { env, local });
  const clouds = [...new Set(cloudNames)].map((name) => CLOUDS[name]);
  const cloudFolders = clouds.flatMap((cloud) => cloud.folders(env));
  const cloudVariables = pickVariables(env, (name) => clouds.some((cloud) => cloud.variables.test(name)));
  const overridden = pickVariables(source.planEnv ?? {}, (name) => name in cloudVariables);

  const users: AgentSettings = {
    ...own,
    variables: { ...cloudVariables, ...overridden, ...own.variables },
    files: { ...readFolders(local ? cloudFolders : [], env).files, ...own.files },
  };
  const cloudUrls = clouds.flatMap((cloud) => cloud.hosts(users.variables)).map((host) => `https://${host}`);
  return {
    needs,
    env,
    logIn,
    folders: [...(needs.folders?.(env) ?? []), ...cloudFolders],
    users,
    lanes: users,
    namedFiles: clouds.flatMap((cloud) => present(...cloud.fileVariables.map((name) => env[name]))),
    providerUrls: (logIn.providers ?? []).map(({ baseUrl }) => baseUrl),
    directUrls: [...(logIn.directUrls ?? []), ...cloudUrls],
    secrets: [
      ...secretsInVariables(users.variables),
      ...Object.values(users.files).flatMap(secretsInText),
      ...present(...variablesNamedIn(own.files, needs).map((name) => users.variables[name])),
    ],
  };
}

/** The same loan with a placeholder for each key. `addRoute` gives the address at which the proxy serves a provider. */
export function withoutKeys(loan: Loan, addRoute: (route: ProviderRoute) => string): Loan {
  const { logIn, users } = loan;
  const { providers = [], spareKeys = [] } = logIn;
  const placeholders = placeholdersFor([...providers.flatMap(({ keys }) => keys), ...spareKeys]);
  const addressOf = ({ baseUrl, keys, keyHeaders = [] }: KeyedProvider): string => {
    const own = [...placeholders].filter(([key]) => keys.includes(key));
    return addRoute({ baseUrl, keyHeaders, keysByPlaceholder: new Map(own.map(([key, standIn]) => [standIn, key])) });
  };

  const redirected = logIn.behindProxy?.(users, addressOf) ?? users;
  return {
    ...loan,
    lanes: withPlaceholders(redirected, placeholders),
    providerUrls: [],
    secrets: [...loan.secrets, ...placeholders.values()],
  };
}
