import { existsSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { isLocalRepo, LaneFailure } from "@laneway/domain";
import { fields, git, type GitEnvironment } from "./git.ts";
import type { GitAccess } from "./remote/access.ts";
import { usersCheckout } from "./remote/users-checkout.ts";

/** A repository on this machine. */
export interface LocalRepository {
  /** In a linked worktree this is the worktree's own folder, and `commonDir` is what all worktrees share. */
  gitDir: string;
  commonDir: string;
  isBare: boolean;
}

/** How the worker's user has set git up for one repository. None of it comes from a lane. */
export interface UserGit {
  /** The repository, or the user's clone of it. Null when neither is here, and only their global settings apply. */
  local: LocalRepository | null;
  /** Lanes fetch from `local` itself, and land there. False when they work with its origin. */
  isSource: boolean;
  /** Where the user's own git commands run. */
  cwd: string;
  /** The last value of each key, which is spelt as `git config --list` does. */
  config: ReadonlyMap<string, string>;
  /** The global ignore file, and then `info/exclude`, so that the latter wins. */
  excludes: string;
  globalAttributesFile: string;
  globalAttributes: string;
  infoAttributes: string;
}

/** True when lanes fetch from, and land in, a clone in which somebody works. */
export function worksInClone({ local, isSource }: UserGit): boolean {
  return isSource && local?.isBare === false;
}

/** Reads the user's settings, and reads them again only once a file that they came from has changed. */
export class UserGitReader {
  #known: { user: UserGit; folder: string; files: string[]; stamp: string } | undefined;

  constructor(
    private readonly repo: string,
    private readonly access: GitAccess,
  ) {}

  async read(): Promise<UserGit> {
    const folder = usersCheckout(this.repo, this.access) ?? this.repo;
    if (this.#known?.folder === folder && this.#known.stamp === stampOf(this.#known.files)) return this.#known.user;
    const env = this.access.remote;
    const local = await findLocalRepository(folder, env);
    const cwd = local ? folder : "/";
    const { config, origins } = await readConfig(cwd, env);

    const home = env.HOME ?? "/";
    const globalDir = join(env.XDG_CONFIG_HOME || join(home, ".config"), "git");
    const globalFile = (key: string, usualName: string): string =>
      resolve(cwd, config.get(key)?.replace(/^~(?=\/)/, () => home) ?? join(globalDir, usualName));
    const infoFiles = (name: string): string[] => (local ? [join(local.commonDir, "info", name)] : []);
    const excludeFiles = [globalFile("core.excludesfile", "ignore"), ...infoFiles("exclude")];
    const globalAttributesFile = globalFile("core.attributesfile", "attributes");

    const files = [...origins, ...excludeFiles, globalAttributesFile, ...infoFiles("attributes")];
    // These count even while they do not exist, since they may be made later.
    files.push(env.GIT_CONFIG_GLOBAL ?? join(home, ".gitconfig"), join(globalDir, "config"));
    if (isLocalRepo(folder) && !local) files.push(folder);
    const stamp = stampOf(files);
    const user: UserGit = {
      local,
      isSource: cwd === this.repo,
      cwd,
      config,
      excludes: excludeFiles.map(readRules).join(""),
      globalAttributesFile,
      globalAttributes: readRules(globalAttributesFile),
      infoAttributes: infoFiles("attributes").map(readRules).join(""),
    };
    this.#known = { user, folder, files, stamp };
    return user;
  }
}

async function findLocalRepository(repo: string, env: GitEnvironment): Promise<LocalRepository | null> {
  if (!isLocalRepo(repo) || !existsSync(repo)) return null;
  const args = ["rev-parse", "--path-format=absolute", "--git-dir", "--git-common-dir", "--is-bare-repository"];
  const { code, text, stderr } = await git(args, { env, cwd: repo, answers: [128] });
  if (stderr.includes("dubious ownership")) {
    const message = `Git does not trust ${repo}, which belongs to another user. As the workers' user, run: git config --global --add safe.directory ${repo}`;
    throw new LaneFailure({ code: "checkout.failed", message });
  }
  if (code !== 0) return null;
  const [gitDir = "", commonDir = "", isBare] = text.split("\n");
  return { gitDir, commonDir, isBare: isBare === "true" };
}

async function readConfig(
  cwd: string,
  env: GitEnvironment,
): Promise<{ config: Map<string, string>; origins: string[] }> {
  const items = fields((await git(["config", "--list", "-z", "--show-origin"], { env, cwd })).text);
  const origins = new Set(items.filter((item, index) => index % 2 === 0 && item.startsWith("file:")));
  return {
    config: parseConfig(items.filter((_, index) => index % 2 === 1)),
    origins: [...origins].map((origin) => resolve(cwd, origin.slice("file:".length))),
  };
}

/** The items of `git config --list -z`. A key without a value is true. */
export function parseConfig(items: readonly string[]): Map<string, string> {
  const config = new Map<string, string>();
  for (const item of items) {
    const [key = "", ...lines] = item.split("\n");
    config.set(key, lines.length === 0 ? "true" : lines.join("\n"));
  }
  return config;
}

export function isTrue(value: string | undefined): boolean {
  return /^(true|yes|on|1)$/i.test(value ?? "");
}

/** Like git, this skips a byte order mark, and takes a file that cannot be read for an empty one. */
function readRules(file: string): string {
  try {
    return `${readFileSync(file, "utf8").replace(/^\uFEFF/, "")}\n`;
  } catch {
    return "";
  }
}

function stampOf(files: readonly string[]): string {
  const stats = files.map((file) => (existsSync(file) ? statSync(file) : null));
  return stats.map((stat) => stat && `${stat.ino} ${stat.size} ${stat.ctimeMs}`).join();
}
