import { existsSync } from "node:fs";
import { join } from "node:path";
import { isLocalRepo } from "@laneway/domain";
import { fields, git } from "../git.ts";
import type { Mirror } from "../mirror.ts";
import { branchRef, listRefs, remoteHeadBranch } from "./remote.ts";
import { isCheckout } from "./users-checkout.ts";

/** In a checkout, `HEAD` is only the branch that its user happens to be on. */
export async function defaultBranch(mirror: Mirror): Promise<string | null> {
  if (isCheckout(mirror.repo)) {
    const call = { env: mirror.access.remote, cwd: mirror.repo, answers: [1, 128] };
    const { text } = await git(["symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"], call);
    const likely = [text.replace("refs/remotes/origin/", ""), "main", "master"].filter(Boolean);
    const existing = await listRefs(mirror, likely.map(branchRef));
    const found = likely.find((branch) => existing.has(branchRef(branch)));
    if (found !== undefined) return found;
  }
  return remoteHeadBranch(mirror);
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
