import { execFile } from "node:child_process";
import { access, constants, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { gitAccessOf } from "@laneway/workspace";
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
    action: `Install git ${OLDEST_GIT} or later.`,
  };
}

/** A dry run, as a worker would push: it has to log in for writing, and changes nothing. */
async function tryPush(url: string): Promise<void> {
  const scratch = await mkdtemp(join(tmpdir(), "laneway-doctor-"));
  try {
    await git(scratch, "init", "--quiet", "--bare");
    const { remote } = gitAccessOf(process.env);
    const args = ["--git-dir", scratch, "push", "--dry-run", "--no-verify", "--", url, ":refs/laneway/doctor"];
    await promisify(execFile)("git", args, { env: remote, timeout: PUSH_TIMEOUT_MS });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

export async function checkPush({ repo, folder }: Repository): Promise<Finding> {
  try {
    if (repo !== folder) await tryPush(repo);
    else await access(await git(folder, "rev-parse", "--path-format=absolute", "--git-common-dir"), constants.W_OK);
    return { check: "push", state: "ok", message: repo };
  } catch (error) {
    const { stderr, message, killed } = error as Error & { stderr?: string; killed?: boolean };
    const why = killed ? "it gave no answer in time" : (stderr?.trim().split("\n")[0] ?? message);
    return {
      check: "push",
      state: "failed",
      message: `Cannot push to ${repo}: ${why}`,
      action: "Make `git push` to it work without a prompt, or set LANEWAY_GIT_TOKEN_FILE or LANEWAY_GIT_SSH_KEY_FILE.",
    };
  }
}
