import { createPrivateKey } from "node:crypto";
import { readFileSync } from "node:fs";
import { isLocalRepo, Refusal, repoIdentity } from "@laneway/domain";
import { listSetting, proxiedFetch, readSettings, type Environment, type Fetch } from "@laneway/runtime";
import { z } from "zod";

export interface GitHubApp {
  id: string;
  privateKey: string;
}

type Credential = { token: string; app: null } | { token: null; app: GitHubApp };

/** Where a repository's forge is, and how to sign in there. */
export type ForgeAddress = Credential & {
  kind: "github" | "gitea";
  api: string;
  owner: string;
  repo: string;
  fetch: Fetch;
};

const GITHUB = "https://github.com";

const settingsShape = {
  FORGE: z.enum(["github", "gitea"], "must be github or gitea").optional(),
  FORGE_URL: z
    .url({ protocol: /^https?$/, error: "must be the forge's web address, such as https://git.example.com" })
    .refine((url) => !/[@?#]/.test(url), "must hold no user name, password or query")
    .default(GITHUB),
  FORGE_TOKEN: z.string().optional(),
  FORGE_TOKEN_FILE: z.string().optional(),
  FORGE_APP_ID: z
    .string()
    .regex(/^[\w.]+$/, "must be the app's ID or its client ID")
    .optional(),
  FORGE_APP_KEY_FILE: z.string().optional(),
  AGENT_ENV: listSetting,
};
type Settings = z.output<z.ZodObject<typeof settingsShape>>;

function unconfigured(message: string, action: string): Refusal {
  return new Refusal("unavailable", { code: "forge.unconfigured", message, action });
}

/**
 * A token belongs to the one forge that the settings name, so no plan can have it sent to a host of its choosing.
 * On a laptop (`local`), the variables that the forge's own tools read serve too.
 */
export function forgeAddress(repository: string, env: Environment, { local }: { local: boolean }): ForgeAddress {
  const settings = readSettings(env, settingsShape);
  const url = new URL(settings.FORGE_URL);
  const place = placeOn(url, repository);
  if (place === null) throw notOnForge(url, repository);
  const isGitHub = url.origin === GITHUB;
  const kind = settings.FORGE ?? (isGitHub ? "github" : undefined);
  if (!kind) throw unconfigured(`It is not known which forge ${url.host} is.`, "Set LANEWAY_FORGE to github or gitea.");

  const usual = kind === "gitea" ? ["GITEA_TOKEN"] : isGitHub ? ["GH_TOKEN", "GITHUB_TOKEN"] : ["GH_ENTERPRISE_TOKEN"];
  const borrowed = local ? usual.map((name) => env[name]?.trim()).find(Boolean) : undefined;
  const app = appOf(settings, kind);
  const credential = app ? { token: null, app } : { token: tokenOf(settings, env, borrowed), app };

  const root = url.href.replace(/\/+$/, "");
  const api = kind === "gitea" ? `${root}/api/v1` : isGitHub ? "https://api.github.com" : `${root}/api/v3`;
  return { kind, api, ...place, ...credential, fetch: proxiedFetch(env) };
}

/** Whether it is a repository of the forge that the settings name. */
export function isOnForge(repository: string, env: Environment): boolean {
  const { FORGE_URL } = readSettings(env, { FORGE_URL: settingsShape.FORGE_URL });
  return placeOn(new URL(FORGE_URL), repository) !== null;
}

function tokenOf(settings: Settings, env: Environment, borrowed: string | undefined): string {
  const file = settings.FORGE_TOKEN_FILE;
  const token = file ? readSecret("LANEWAY_FORGE_TOKEN_FILE", file) : (settings.FORGE_TOKEN ?? borrowed);
  const setOne = "Set LANEWAY_FORGE_TOKEN_FILE or LANEWAY_FORGE_TOKEN";
  if (!token) throw unconfigured(`There is no token for ${new URL(settings.FORGE_URL).host}.`, `${setOne}.`);
  if (!/^[!-~]+$/.test(token)) throw unconfigured("The forge's token is not one word of ASCII.", `${setOne} anew.`);
  const shared = settings.AGENT_ENV.find((name) => env[name]?.trim() === token);
  if (shared) {
    const message = `LANEWAY_AGENT_ENV hands the forge's token to agents, as ${shared}.`;
    throw unconfigured(message, `${setOne} to a token of Laneway's own, or take that name off the list.`);
  }
  return token;
}

function appOf({ FORGE_APP_ID: id, FORGE_APP_KEY_FILE: file }: Settings, kind: ForgeAddress["kind"]): GitHubApp | null {
  if (id === undefined && file === undefined) return null;
  if (kind !== "github")
    throw unconfigured("Only GitHub has apps.", "Unset LANEWAY_FORGE_APP_ID and LANEWAY_FORGE_APP_KEY_FILE.");
  if (id === undefined || file === undefined)
    throw unconfigured("An app needs its ID and its key.", "Set LANEWAY_FORGE_APP_ID and LANEWAY_FORGE_APP_KEY_FILE.");

  const pem = readSecret("LANEWAY_FORGE_APP_KEY_FILE", file);
  try {
    return { id, privateKey: createPrivateKey(pem).export({ type: "pkcs8", format: "pem" }).toString() };
  } catch {
    const action = "Name the .pem file that GitHub made on the app's settings page.";
    throw unconfigured("LANEWAY_FORGE_APP_KEY_FILE holds no private key.", action);
  }
}

function placeOn(forge: URL, repository: string): { owner: string; repo: string } | null {
  if (isLocalRepo(repository)) return null;
  const [host = "", ...path] = repoIdentity(repository).split("/");
  const [owner, repo] = path.slice(-2);
  // SSH has a port of its own, and on GitHub a second host name.
  const isThere = [forge.hostname, `ssh.${forge.hostname}`].includes(host.replace(/:\d+$/, ""));
  // Access is granted by prefix, so a path below one repository must not stand for another. SSH has no sub-path.
  const isAtRoot = ["", forge.pathname.replaceAll(/^\/|\/+$/g, "").toLowerCase()].includes(
    path.slice(0, -2).join("/").toLowerCase(),
  );
  return isThere && isAtRoot && owner && repo ? { owner, repo } : null;
}

function notOnForge(forge: URL, repository: string): Refusal {
  if (isLocalRepo(repository))
    return unconfigured(`${repository} is a folder, not a repository on a forge.`, "Name the repository by its URL.");
  return unconfigured(
    `${repository} is not a repository on ${forge.host}.`,
    "Set LANEWAY_FORGE_URL to its forge's web address, and LANEWAY_FORGE to github or gitea.",
  );
}

function readSecret(setting: string, file: string): string {
  try {
    return readFileSync(file, "utf8").trim();
  } catch (error) {
    const message = `${setting} cannot be read (${(error as NodeJS.ErrnoException).code}).`;
    throw unconfigured(message, "Name a file that is there, and that this user may read.");
  }
}
