import { readFileSync } from "node:fs";
import { isLocalRepo, Refusal, repoIdentity } from "@laneway/domain";
import { listSetting, readSettings, type Environment } from "@laneway/runtime";
import { z } from "zod";

export interface ForgeAddress {
  kind: "github" | "gitea";
  api: string;
  owner: string;
  repo: string;
  token: string;
}

const GITHUB = "https://github.com";

const settingsShape = {
  FORGE: z.enum(["github", "gitea"], "must be github or gitea").optional(),
  FORGE_URL: z
    .url({ protocol: /^https?$/, error: "must be the forge's web address, such as https://git.example.com" })
    .refine((url) => !/[@?#]/.test(url), "must hold no user name, password or query")
    .default(GITHUB),
  FORGE_TOKEN: z.string().optional(),
  FORGE_TOKEN_FILE: z.string().optional(),
  AGENT_ENV: listSetting,
};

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
  const place = placeOf(repository, url);
  const isGitHub = url.origin === GITHUB;
  const kind = settings.FORGE ?? (isGitHub ? "github" : undefined);
  if (!kind) throw unconfigured(`It is not known which forge ${url.host} is.`, "Set LANEWAY_FORGE to github or gitea.");

  const usual = kind === "gitea" ? ["GITEA_TOKEN"] : isGitHub ? ["GH_TOKEN", "GITHUB_TOKEN"] : ["GH_ENTERPRISE_TOKEN"];
  const borrowed = local ? usual.map((name) => env[name]?.trim()).find(Boolean) : undefined;
  const token = settings.FORGE_TOKEN_FILE ? readToken(settings.FORGE_TOKEN_FILE) : (settings.FORGE_TOKEN ?? borrowed);
  const setOne = "Set LANEWAY_FORGE_TOKEN_FILE or LANEWAY_FORGE_TOKEN";
  if (!token) throw unconfigured(`There is no token for ${url.host}.`, `${setOne}.`);
  if (!/^[!-~]+$/.test(token)) throw unconfigured("The forge's token is not one word of ASCII.", `${setOne} anew.`);
  const shared = settings.AGENT_ENV.find((name) => env[name]?.trim() === token);
  if (shared) {
    const message = `LANEWAY_AGENT_ENV hands the forge's token to agents, as ${shared}.`;
    throw unconfigured(message, `${setOne} to a token of Laneway's own, or take that name off the list.`);
  }

  const root = url.href.replace(/\/+$/, "");
  const api = kind === "gitea" ? `${root}/api/v1` : isGitHub ? "https://api.github.com" : `${root}/api/v3`;
  return { kind, api, token, ...place };
}

function placeOf(repository: string, forge: URL): { owner: string; repo: string } {
  if (isLocalRepo(repository))
    throw unconfigured(`${repository} is a folder, not a repository on a forge.`, "Name the repository by its URL.");
  const [host = "", ...path] = repoIdentity(repository).split("/");
  const [owner, repo] = path.slice(-2);
  // SSH has a port of its own, and on GitHub a second host name.
  const isThere = [forge.hostname, `ssh.${forge.hostname}`].includes(host.replace(/:\d+$/, ""));
  // Access is granted by prefix, so a path below one repository must not stand for another. SSH has no sub-path.
  const isAtRoot = ["", forge.pathname.replaceAll(/^\/|\/+$/g, "").toLowerCase()].includes(
    path.slice(0, -2).join("/").toLowerCase(),
  );
  if (isThere && isAtRoot && owner && repo) return { owner, repo };
  throw unconfigured(
    `${repository} is not a repository on ${forge.host}.`,
    "Set LANEWAY_FORGE_URL to its forge's web address, and LANEWAY_FORGE to github or gitea.",
  );
}

function readToken(file: string): string {
  try {
    return readFileSync(file, "utf8").trim();
  } catch (error) {
    const message = `LANEWAY_FORGE_TOKEN_FILE cannot be read (${(error as NodeJS.ErrnoException).code}).`;
    throw unconfigured(message, "Name a file that holds the token.");
  }
}
