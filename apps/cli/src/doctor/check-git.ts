import { randomInt } from "node:crypto";
import { access, constants, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { laneRef, normaliseRepo, type Plan } from "@laneway/domain";
import { homeOf, messageOf } from "@laneway/runtime";
import {
  endLauncher,
  gitAccessOf,
  GitError,
  isCheckout,
  laneRefsAdvice,
  Mirror,
  openSigner,
  parseIdentity,
  refusalOf,
  SigningFailed,
  userIdentity,
  userSignsCommits,
  withGitBounds,
} from "@laneway/workspace";
import { git, type Repository } from "../repository.ts";
import type { Finding } from "./finding.ts";

/** The first with `merge-tree --write-tree`. */
const OLDEST_GIT = "2.38";
const PUSH_TIMEOUT_MS = 30_000;

export async function checkGit(): Promise<Finding> {
  const version = /\d+(\.\d+)+/.exec(await git(".", "--version"))?.[0] ?? "0";
  if (version.localeCompare(OLDEST_GIT, "en", { numeric: true }) >= 0)
    return { check: "git", state: "ok", message: version };
  return {
    check: "git",
    state: "failed",
    message: `git ${version} is too old.`,
    action: `Install git ${OLDEST_GIT} or later. On Ubuntu 22.04: sudo add-apt-repository ppa:git-core/ppa && sudo apt-get install git`,
  };
}

/** Gives `look` an empty mirror, so that it runs git just as a worker would, and a scratch folder. */
async function withEmptyMirror<Result>(
  repo: string,
  look: (mirror: Mirror, emptyTree: string, scratch: string) => Promise<Result>,
): Promise<Result> {
  const gitAccess = gitAccessOf({ ...process.env, LANEWAY_HOME: homeOf(process.env) });
  const scratch = await mkdtemp(join(tmpdir(), "laneway-doctor-"));
  try {
    const mirror = new Mirror(normaliseRepo(repo), join(scratch, "mirror.git"), gitAccess);
    await mirror.create();
    const emptyTree = (await mirror.git(["mktree"], { input: "" })).text;
    return await withGitBounds({ timeoutMs: PUSH_TIMEOUT_MS }, () => look(mirror, emptyTree, scratch));
  } finally {
    await Promise.all([endLauncher(), rm(scratch, { recursive: true, force: true })]);
  }
}

/** Pushes an empty commit to a lane ref and deletes it again, since a dry run is seen by no hook. */
function tryLaneRef(repo: string): Promise<Finding> {
  return withEmptyMirror(repo, async (mirror, emptyTree) => {
    const commit = await mirror.commit(emptyTree, [], "See whether the remote takes this ref");
    const words = await refusalOf(mirror, laneRef(`doctor-${randomInt(1_000_000)}`), commit);
    if (words === null) return { check: "push", state: "ok", message: repo };
    const message = `${repo} refuses a commit under ${mirror.access.laneRefs}, where agents' work is saved: ${words}`;
    return { check: "push", state: "failed", message, action: laneRefsAdvice(mirror.access) };
  });
}

export async function checkPush({ repo }: Repository): Promise<Finding> {
  const cannotPush = (error: unknown): Finding => ({
    check: "push",
    state: "failed",
    message: `Cannot push to ${repo}: ${messageOf(error).split("\n")[0]}`,
    action: "Make `git push` to it work without a prompt, or set LANEWAY_GIT_TOKEN_FILE or LANEWAY_GIT_SSH_KEY_FILE.",
  });
  if (!isCheckout(repo)) {
    return tryLaneRef(repo).catch((error: unknown) => {
      if (error instanceof GitError) return cannotPush(error);
      throw error;
    });
  }
  const gitDir = await git(repo, "rev-parse", "--path-format=absolute", "--git-common-dir");
  return access(gitDir, constants.W_OK).then(() => ({ check: "push", state: "ok", message: repo }), cannotPush);
}

/** Null when neither the plan nor the user's git asks for signatures. */
export async function checkSigning({ repo }: Repository, { sign, author }: Plan["commit"]): Promise<Finding | null> {
  if (sign === false) return null;
  return withEmptyMirror(repo, async (mirror, emptyTree, scratch) => {
    if (sign === undefined) {
      if (!(await userSignsCommits(mirror.repo, mirror.access))) return null;
      const message = "Git's commit.gpgsign is on, but this plan's commits will not be signed.";
      return { check: "signing", state: "warning", message, action: "Set `commit: {sign: true}` in the plan." };
    }
    try {
      const identity = author === undefined ? await userIdentity(mirror.repo, mirror.access) : parseIdentity(author);
      const signCommit = await openSigner(mirror, scratch);
      await signCommit(emptyTree, [], "See whether the key signs", identity);
      return { check: "signing", state: "ok", message: "the key signs without a prompt" };
    } catch (error) {
      if (!(error instanceof SigningFailed)) throw error;
      const action = "Make the signing key usable without a prompt.";
      return { check: "signing", state: "failed", message: error.message, action };
    }
  });
}
