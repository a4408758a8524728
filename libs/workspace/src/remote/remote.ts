import { existsSync } from "node:fs";
import { join } from "node:path";
import { isCommitId, isLocalRepo } from "@laneway/domain";
import { GitError } from "../git.ts";
import { Mirror } from "../mirror.ts";

const PUSH = ["push", "--porcelain", "--no-verify", "--no-signed", "--no-follow-tags", "--recurse-submodules=no"];
const LIST_TIMEOUT_MS = 60_000;

/** A server's hooks are its policy. A checkout's are its user's own tools, and its files are theirs too. */
const INTO_CHECKOUT =
  "--receive-pack=git -c core.hooksPath=/dev/null -c receive.denyCurrentBranch=refuse -c receive.autogc=false receive-pack";

/** A repository on this machine in which somebody works, as opposed to a bare one or a remote. */
export function isCheckout(repo: string): boolean {
  return isLocalRepo(repo) && existsSync(join(repo, ".git"));
}

export function branchRef(branch: string): string {
  return `refs/heads/${branch}`;
}

/** The remote has answered, and its answer was no. After any other error, the push may still arrive. */
export class PushRefused extends GitError {}

async function push(mirror: Mirror, flags: readonly string[], refspecs: readonly string[]): Promise<void> {
  const receiver = isCheckout(mirror.repo) ? [INTO_CHECKOUT] : [];
  const args = [...PUSH, ...receiver, ...flags, "--", mirror.repo, ...refspecs];
  const { code, text, stderr } = await mirror.gitRemote(args, { answers: [1] });
  if (code === 0) return;
  const verdict = /^!\t\S+\t(.*)$/m.exec(text)?.[1] ?? "";
  const message = `git push failed: ${verdict} ${stderr}`;
  throw verdict.includes("rejected]") ? new PushRefused(message) : new GitError(message);
}

/** Only ever forward. */
export function pushLaneRef(mirror: Mirror, ref: string, commit: string): Promise<void> {
  return push(mirror, [], [`${commit}:${ref}`]);
}

/** Compare and swap. A null `from` means that the branch must not exist. */
export function moveBranch(mirror: Mirror, branch: string, from: string | null, to: string): Promise<void> {
  return push(mirror, [`--force-with-lease=${branchRef(branch)}:${from ?? ""}`], [`${to}:${branchRef(branch)}`]);
}

export function deleteRefs(mirror: Mirror, refs: readonly string[]): Promise<void> {
  return push(
    mirror,
    [],
    refs.map((ref) => `:${ref}`),
  );
}

/** The commits of the refs that match the patterns. */
export async function listRefs(mirror: Mirror, patterns: readonly string[]): Promise<Map<string, string>> {
  const { text } = await mirror.gitRemote(["ls-remote", "--", mirror.repo, ...patterns], {
    timeoutMs: LIST_TIMEOUT_MS,
  });
  return new Map([...text.matchAll(/^(\w+)\t(.+)$/gm)].map(([, commit = "", ref = ""]) => [ref, commit]));
}

/** The branch's head now, fetched. Null when there is no such branch. */
export async function fetchHead(mirror: Mirror, branch: string): Promise<string | null> {
  const ref = branchRef(branch);
  const head = (await listRefs(mirror, [ref])).get(ref) ?? null;
  if (head !== null) await mirror.obtain(head, [ref]);
  return head;
}

/** A plan's `base`, fetched. It is a branch, or a commit's full id. */
export async function fetchBase(mirror: Mirror, base: string): Promise<string | null> {
  if (!isCommitId(base)) return fetchHead(mirror, base);
  await mirror.obtain(base, [base]);
  return base;
}

/** The branch that the remote's `HEAD` names. */
export async function remoteHeadBranch(mirror: Mirror): Promise<string | null> {
  const { text } = await mirror.gitRemote(["ls-remote", "--symref", "--", mirror.repo, "HEAD"], {
    timeoutMs: LIST_TIMEOUT_MS,
  });
  return /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(text)?.[1] ?? null;
}
