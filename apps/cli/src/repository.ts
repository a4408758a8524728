import { execFile } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { promisify } from "node:util";
import { Refusal, settingsNeedForge, type Plan } from "@laneway/domain";
import { homeOf } from "@laneway/runtime";

/** As git sees it: a scheme, or a colon before any slash. */
export const REMOTE = /^[^/]+:/;

/** Runs git in `folder`, whichever repository the caller's environment points at, as a hook's does. */
export async function git(folder: string, ...args: string[]): Promise<string> {
  const { GIT_DIR: _dir, GIT_WORK_TREE: _tree, GIT_INDEX_FILE: _index, ...env } = process.env;
  try {
    const options = { env: { ...env, GIT_OPTIONAL_LOCKS: "0", LC_ALL: "C" }, maxBuffer: 1 << 28 };
    return (await promisify(execFile)("git", ["-C", folder, ...args], options)).stdout.replace(/\n$/, "");
  } catch (error) {
    const { code, stderr } = error as NodeJS.ErrnoException & { stderr?: string };
    if (code !== "ENOENT") throw new GitFailed(stderr?.trim());
    const action = "Install git, and put it on PATH.";
    throw new Refusal("unavailable", { code: "program.missing", message: "git is not installed.", action });
  }
}

class GitFailed extends Error {}

function whenGitFails<Fallback>(fallback: Fallback): (error: unknown) => Fallback {
  return (error) => {
    if (error instanceof GitFailed) return fallback;
    throw error;
  };
}

/** The top of the checkout that holds `folder`, or the bare repository that does. */
export async function repositoryHolding(folder: string, action: string): Promise<string> {
  try {
    const isCheckout = (await git(folder, "rev-parse", "--is-inside-work-tree")) === "true";
    return await git(folder, "rev-parse", isCheckout ? "--show-toplevel" : "--absolute-git-dir");
  } catch (error) {
    if (!(error instanceof GitFailed)) throw error;
    const isPlain = error.message.includes("not a git repository");
    throw badRepository(isPlain ? `${folder} is not in a git repository.` : error.message, action);
  }
}

export interface Repository {
  /** What the gateway is told. */
  repo: string;
  /** Where it is on this machine, if it is. */
  folder?: string;
}

/** What a plan's `repo` means. A remote gateway cannot see this machine's folders, and gets their origin. */
export async function resolveRepository(
  planFile: string,
  written: string | undefined,
  { remote }: { remote: boolean },
): Promise<Repository> {
  if (written && REMOTE.test(written)) return { repo: written };
  // An absolute path may be one on the workers.
  if (remote && written?.startsWith("/") && !existsSync(written)) return { repo: written };

  const folder = await folderOf(dirname(resolve(planFile)), written);
  if (!remote) return { repo: folder, folder };
  const origin = await git(folder, "remote", "get-url", "origin").catch(whenGitFails(undefined));
  if (origin) return { repo: REMOTE.test(origin) ? withoutCredentials(origin) : resolve(folder, origin), folder };
  if (written) return { repo: folder, folder };
  throw badRepository(
    `${folder} has no origin that the gateway's workers could fetch.`,
    "Set `repo` in the plan to the repository's URL.",
  );
}

/** The forge sees only what lands on a checkout's origin. A checkout without one stays as it is, and is refused later. */
export async function originOrRepository(planFile: string, written: string | undefined): Promise<Repository> {
  const here = await resolveRepository(planFile, written, { remote: false });
  if (!here.folder) return here;
  const origin = await resolveRepository(planFile, here.folder, { remote: true });
  // The local stack's workers are told only the origin, and would lose the checkout's identity and SSH settings.
  if (origin.repo !== here.folder && !process.env.LANEWAY_URL) {
    const { gitAccessOf, rememberCheckout } = await import("@laneway/workspace");
    await rememberCheckout(origin.repo, here.folder, gitAccessOf({ LANEWAY_HOME: homeOf(process.env) }));
  }
  return origin;
}

export function repositoryOfPlan(planFile: string, plan: Plan, { remote }: { remote: boolean }): Promise<Repository> {
  const needsForge = settingsNeedForge(plan) || plan.tasks.some(({ issue }) => issue !== undefined);
  return needsForge && !remote
    ? originOrRepository(planFile, plan.repo)
    : resolveRepository(planFile, plan.repo, { remote });
}

async function folderOf(planFolder: string, written: string | undefined): Promise<string> {
  const fix = "Set `repo` in the plan to a repository's URL, or to its path from the plan file.";
  const path = resolve(planFolder, written?.replace(/^~(?=\/|$)/, homedir) ?? ".");
  if (!existsSync(path)) throw badRepository(`The plan's repo, ${path}, does not exist.`, fix);
  const folder = await repositoryHolding(path, fix);
  if (written && realpathSync.native(path) !== folder) {
    throw badRepository(`The plan's repo, ${path}, is not a repository but a folder inside ${folder}.`, fix);
  }
  if (!(await git(folder, "rev-list", "--all", "--max-count=1"))) {
    throw badRepository(`${folder} has no commit yet.`, "Make a first commit for the agents to start from.");
  }
  return folder;
}

/** SSH needs its user name. Over HTTP the name is often the token. */
export function withoutCredentials(url: string): string {
  return url.replace(/^(https?:\/\/)[^/]*@/i, "$1").replace(/^([\w+]+:\/\/[^/:@]*):[^/]*@/, "$1@");
}

/** The paths in `folder` whose changes no commit holds, apart from the plan itself. */
export async function uncommittedPaths(folder: string, planFile: string): Promise<string[]> {
  const args = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"];
  const status = await git(folder, ...args).catch(whenGitFails(""));
  const plan = existsSync(planFile) ? realpathSync.native(planFile) : null;
  const paths = status.split("\0").map((entry) => entry.slice(3));
  return paths.filter((path) => path && resolve(folder, path) !== plan);
}

function badRepository(message: string, action: string): Refusal {
  return new Refusal("invalid", { code: "repo.invalid", message, action });
}
