import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { isLocalRepo, repoAllowed } from "@laneway/domain";
import { isRefusal } from "../git-refusal.ts";
import { fields } from "../git.ts";
import type { Mirror } from "../mirror.ts";
import type { GitAccess } from "../remote/access.ts";
import { isCheckout } from "../remote/users-checkout.ts";
import { isTrue, parseConfig, worksInClone, type UserGit } from "../user-git.ts";

export interface SubmoduleSource {
  name: string;
  /** Resolved, and null if there is none that may be used. */
  url: string | null;
  /** Where to look for its commits, in order. The user's own copy comes first. */
  places: string[];
  /** False when git itself would leave it empty. */
  isWanted: boolean;
}

/**
 * Where each submodule is to be had, by its path. The `.gitmodules` is that of `trusted`, which no agent has written,
 * since the worker goes to these addresses with its own credentials.
 */
export async function submoduleSources(mirror: Mirror, trusted: string): Promise<Map<string, SubmoduleSource>> {
  const user = await mirror.user();
  const args = ["config", "--no-includes", "--blob", `${trusted}:.gitmodules`, "--list", "-z"];
  const declared = parseConfig(fields((await mirror.git(args, { answers: [1, 128] })).text));
  const sources = new Map<string, SubmoduleSource>();
  for (const [key, path] of declared) {
    const name = /^submodule\.(.+)\.path$/.exec(key)?.[1];
    if (name === undefined || `${name}/${path}`.split("/").includes("..")) continue;
    const setting = (what: string): string | undefined =>
      user.config.get(`submodule.${name}.${what}`) ?? declared.get(`submodule.${name}.${what}`);

    const url = usableUrl(mirror, user, setting("url"));
    const own = usersCopy(user, name, path);
    const isSwitchedOff = setting("update") === "none" || !isTrue(setting("active") ?? "true");
    const places = [own, url].filter((place) => place !== null);
    sources.set(path, { name, url, places, isWanted: !isSwitchedOff || isCheckout(own ?? "") });
  }
  return sources;
}

function usersCopy({ local, cwd }: UserGit, name: string, path: string): string | null {
  if (local === null) return null;
  if (!local.isBare && isCheckout(join(cwd, path))) return join(cwd, path);
  const gitDirs = [local.gitDir, local.commonDir].map((dir) => join(dir, "modules", name));
  return gitDirs.find((dir) => existsSync(join(dir, "HEAD"))) ?? null;
}

function usableUrl({ repo }: Mirror, user: UserGit, written: string | undefined): string | null {
  if (written === undefined) return null;
  const parent = (worksInClone(user) ? user.config.get("remote.origin.url") : undefined) ?? repo;
  const url = /^\.\.?\//.test(written) ? resolveUrl(parent, written) : written;
  if (!isLocalRepo(url)) return url;
  // A repository from elsewhere must not make the worker read its own disk.
  if (!isLocalRepo(repo)) return null;
  return url.startsWith("file://") ? decodeURIComponent(new URL(url).pathname) : posix.resolve(repo, url);
}

/** As git does it: the parent's address counts as a folder. */
export function resolveUrl(parent: string, relative: string): string {
  const [, host = "", path = ""] = /^(\w+:\/\/[^/]*|[^/]+:)?(.*)$/.exec(parent) ?? [];
  return host + posix.join(path, relative).replace(/\/$/, "");
}

export function withoutLogin(url: string): string {
  return url.replace(/^(https?:\/\/)[^/]*@/i, "$1");
}

/** The worker's token is offered to whoever asks for a password, so only the parent's own host may be asked with it. */
function accessFor({ repo, access }: Mirror, place: string): GitAccess {
  const isHttp = (url: string): boolean => /^https?:\/\//i.test(url) && URL.canParse(url);
  if (access.remote.LANEWAY_GIT_TOKEN_FILE === undefined || !isHttp(place)) return access;
  if (isHttp(repo) && repoAllowed(place, [new URL(repo).origin])) return access;
  return { ...access, remote: { ...access.remote, LANEWAY_GIT_TOKEN_FILE: undefined, GIT_CONFIG_COUNT: undefined } };
}

/** The mirror of the first place that has the commit, or else why none has. */
export async function findCommit(
  parent: Mirror,
  places: readonly string[],
  commit: string,
): Promise<{ mirror: Mirror } | { why: string }> {
  let why = "The base's .gitmodules gives no address that can be used for it.";
  for (const place of places) {
    try {
      const mirror = await parent.openOther(place, accessFor(parent, place));
      // Not every server gives out a commit by its id. Most pinned commits are on the default branch.
      await mirror.obtain(commit, [commit, "HEAD"]);
      return { mirror };
    } catch (error) {
      if (!isRefusal(error)) throw error;
      why = error.message.replaceAll(place, withoutLogin(place));
    }
  }
  return { why };
}
