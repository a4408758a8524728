import { existsSync } from "node:fs";
import { join } from "node:path";
import { isLocalRepo } from "@laneway/domain";
import { fields, git } from "../git.ts";
import type { Mirror } from "../mirror.ts";
import { branchRef, listRefs, remoteHeadBranch } from "./remote.ts";
import { isCheckout, usersCheckout } from "./users-checkout.ts";

const USUAL_DEFAULTS = ["main", "master"];
const RARER_DEFAULTS = ["trunk", "develop"];

async function firstExisting(mirror: Mirror, branches: readonly string[]): Promise<string | null> {
  const existing = await listRefs(mirror, branches.map(branchRef));
  return branches.find((branch) => existing.has(branchRef(branch))) ?? null;
}

/** In a checkout, `HEAD` is only the branch that its user happens to be on, so it comes after the usual names. */
export async function defaultBranch(mirror: Mirror): Promise<string | null> {
  const inCheckout = isCheckout(mirror.repo);
  if (inCheckout) {
    const call = { env: mirror.access.remote, cwd: mirror.repo, answers: [1, 128] };
    const { text } = await git(["symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"], call);
    const likely = [text.replace("refs/remotes/origin/", ""), ...USUAL_DEFAULTS].filter(Boolean);
    const found = await firstExisting(mirror, likely);
    if (found !== null) return found;
  }
  const head = await remoteHeadBranch(mirror);
  const isLookingAtRun = inCheckout && head?.startsWith("laneway/");
  if (head !== null && !isLookingAtRun) return head;
  // `HEAD` may also be detached, or name a branch that was never pushed.
  return (await firstExisting(mirror, [...USUAL_DEFAULTS, ...RARER_DEFAULTS])) ?? head;
}

/** Where the user stands in their checkout, measured against the commit that a run starts from. */
export interface CheckoutPosition {
  folder: string;
  /** Null when `HEAD` is detached. */
  branch: string | null;
  /** How many commits `HEAD` has that the run's start lacks. */
  ahead: number;
  /** The upstream of the checkout's own base branch, if that had more commits when it was last fetched. */
  upstream: { name: string; ahead: number } | null;
}

/** Null when the run has no checkout on this machine. */
export async function checkoutPosition(mirror: Mirror, base: string, start: string): Promise<CheckoutPosition | null> {
  const cwd = usersCheckout(mirror.repo, mirror.access);
  if (cwd === null) return null;
  const ask = async (...args: string[]): Promise<string> =>
    (await git(args, { env: mirror.access.remote, cwd, answers: [1, 128] })).text;

  const branch = (await ask("symbolic-ref", "--quiet", "HEAD")).slice(branchRef("").length) || null;
  if (cwd !== mirror.repo) {
    // The run starts from the origin, of whose newest commits the checkout may know nothing. The mirror has those.
    const env = { ...mirror.access.remote, GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(mirror.objectsDir) };
    const { text } = await git(["rev-list", "--count", `${start}..HEAD`, "--"], { env, cwd, answers: [128] });
    return { folder: cwd, branch, ahead: Number(text), upstream: null };
  }
  const ahead = Number(await ask("rev-list", "--count", `${start}..HEAD`, "--"));
  const tracking = await ask("for-each-ref", "--format=%(upstream:short) %(upstream:track)", branchRef(base));
  const [, name, behind] = /^(\S+) .*behind (\d+)/.exec(tracking) ?? [];
  return { folder: cwd, branch, ahead, upstream: name === undefined ? null : { name, ahead: Number(behind) } };
}

/** The folder in which someone has the branch checked out. A push would be refused, or would change their files. */
export async function checkedOutAt(mirror: Mirror, branch: string): Promise<string | null> {
  if (!isCheckout(mirror.repo) && !(isLocalRepo(mirror.repo) && existsSync(join(mirror.repo, "worktrees"))))
    return null;
  const { text } = await git(["worktree", "list", "--porcelain", "-z"], {
    env: mirror.access.remote,
    cwd: mirror.repo,
  });
  const worktree = text
    .split("\0\0")
    .map(fields)
    .find((lines) => lines.includes(`branch ${branchRef(branch)}`));
  return worktree?.[0]?.replace("worktree ", "") ?? null;
}
