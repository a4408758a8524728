import { existsSync, readFileSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { isLocalRepo, normaliseRepo, Refusal, sha256 } from "@laneway/domain";
import { fields, git, GitError, type GitEnvironment } from "../git.ts";
import type { GitAccess } from "./access.ts";

// A run that needs a forge lands on a checkout's origin, and so its `repo` is a URL. On a laptop, the command notes
// which checkout that was, and the workers take from it who the user is and how they reach the remote.

const ACCESS_SETTINGS = String.raw`^(core\.sshcommand$|ssh\.variant$|credential\.)`;

/** A repository on this machine in which somebody works, as opposed to a bare one or a remote. */
export function isCheckout(repo: string): boolean {
  return isLocalRepo(repo) && existsSync(join(repo, ".git"));
}

export async function rememberCheckout(origin: string, checkout: string, { checkoutsDir }: GitAccess): Promise<void> {
  if (checkoutsDir === null) return;
  await mkdir(checkoutsDir, { recursive: true, mode: 0o700 });
  const file = join(checkoutsDir, sha256(normaliseRepo(origin)));
  await writeFile(`${file}.${process.pid}`, checkout);
  await rename(`${file}.${process.pid}`, file);
}

/** The repository itself if it is a checkout, or else the checkout that last started a run on it. */
export function usersCheckout(repo: string, { checkoutsDir }: GitAccess): string | null {
  if (isCheckout(repo)) return repo;
  const file = checkoutsDir === null ? null : join(checkoutsDir, sha256(repo));
  if (file === null || !existsSync(file)) return null;
  const checkout = readFileSync(file, "utf8");
  return isCheckout(checkout) ? checkout : null;
}

export interface UsersCall {
  env: GitEnvironment;
  cwd: string;
}

/** For a call that is to see the configuration as the user's own git sees it in this repository. */
export function asUser(repo: string, access: GitAccess): UsersCall {
  const isHere = isLocalRepo(repo) && existsSync(repo);
  return { env: access.remote, cwd: usersCheckout(repo, access) ?? (isHere ? repo : "/") };
}

export type Setting = [key: string, value: string];

/** The settings whose keys match, in git's order: of two with one key, the later wins. */
export async function usersSettings(call: UsersCall, pattern: string): Promise<Setting[]> {
  const { text } = await git(["config", "-z", "--get-regexp", pattern], { ...call, answers: [1] });
  return fields(text).map((entry) => {
    const [key = "", ...lines] = entry.split("\n");
    // A key that stands alone means true.
    return [key, lines.length === 0 ? "true" : lines.join("\n")];
  });
}

/** Adds settings through the environment, where no list of processes shows them. Those that it holds already win. */
export function withSettings(env: GitEnvironment, settings: readonly Setting[]): GitEnvironment {
  const held = Array.from({ length: Number(env.GIT_CONFIG_COUNT ?? 0) }, (_, index) => [
    env[`GIT_CONFIG_KEY_${index}`],
    env[`GIT_CONFIG_VALUE_${index}`],
  ]);
  const all = [...settings, ...held];
  const variables = all.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${index}`, key] as const,
    [`GIT_CONFIG_VALUE_${index}`, value] as const,
  ]);
  return { ...env, ...Object.fromEntries(variables), GIT_CONFIG_COUNT: String(all.length) };
}

/** For a call that talks to `repo`. It runs in the user's checkout, since their settings may name files relative to it. */
export async function remoteCall(repo: string, access: GitAccess): Promise<{ env: GitEnvironment; cwd?: string }> {
  const env = await withAppToken(repo, access);
  const cwd = isLocalRepo(repo) ? null : usersCheckout(repo, access);
  if (cwd === null) return { env };
  const settings = await usersSettings({ env: access.remote, cwd }, ACCESS_SETTINGS);
  return { env: withSettings(env, settings), cwd };
}

const APP_TOKEN_HELPER = `!f() { test "$1" = get && printf 'username=x-access-token\\npassword=%s\\n' "$LANEWAY_GIT_TOKEN"; }; f`;

/** Only the repository's own host is offered the token, whichever other one its files send git to. */
async function withAppToken(repo: string, { remote, tokenFor }: GitAccess): Promise<GitEnvironment> {
  const token = await tokenFor?.(repo).catch((error: unknown) => {
    throw new GitError(error instanceof Refusal ? `${error.message} ${error.action}` : String(error));
  });
  if (!token) return remote;
  const helper = `credential.${new URL(repo).origin}.helper`;
  // The empty one puts the user's own helpers aside, which would store the token.
  return withSettings({ ...remote, LANEWAY_GIT_TOKEN: token }, [
    [helper, ""],
    [helper, APP_TOKEN_HELPER],
  ]);
}
