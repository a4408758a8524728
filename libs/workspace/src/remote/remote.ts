import { isCommitId } from "@laneway/domain";
import { GitError } from "../git.ts";
import type { Mirror } from "../mirror.ts";
import { setRefInPartialClone } from "../partial-clone.ts";
import { DEFAULT_LANE_REFS, placeOf, placesOf } from "./lane-refs.ts";
import { isCheckout } from "./users-checkout.ts";

const PUSH = ["push", "--porcelain", "--no-verify", "--no-signed", "--no-follow-tags", "--recurse-submodules=no"];
const LIST_TIMEOUT_MS = 60_000;

/** A server's hooks are its policy. A checkout's are its user's own tools, and its files are theirs too. */
const INTO_CHECKOUT =
  "--receive-pack=git -c core.hooksPath=/dev/null -c receive.denyCurrentBranch=refuse -c receive.autogc=false receive-pack";

export function branchRef(branch: string): string {
  return `refs/heads/${branch}`;
}

/** The remote has answered, and its answer was no. After any other error, the push may still arrive. */
export class PushRefused extends GitError {}

/** A server or a proxy that finds a push too large may hang up before git has heard any verdict. */
const TOO_LARGE = /exceeds maximum allowed size|HTTP 413/;
/** The remote had no objection, but could not do it. */
const COULD_NOT = /\((failed to (update ref|lock|write)|cannot lock ref|internal server error)|no space left/i;

/** True when the remote's own rules said no, as opposed to an outage or a race. */
export function isRefusedByRule(error: unknown): error is GitError {
  if (!(error instanceof GitError) || COULD_NOT.test(error.message)) return false;
  return error.message.includes("[remote rejected]") || TOO_LARGE.test(error.message);
}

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
export async function pushLaneRef(mirror: Mirror, ref: string, commit: string): Promise<void> {
  if (await setRefInPartialClone(mirror, placeOf(mirror.access, ref), commit)) return;
  return push(mirror, [], [`${commit}:${placeOf(mirror.access, ref)}`]);
}

/** Compare and swap. A null `from` means that the branch must not exist. */
export async function moveBranch(mirror: Mirror, branch: string, from: string | null, to: string): Promise<void> {
  if (await setRefInPartialClone(mirror, branchRef(branch), to, from)) return;
  return push(mirror, [`--force-with-lease=${branchRef(branch)}:${from ?? ""}`], [`${to}:${branchRef(branch)}`]);
}

export function deleteRefs(mirror: Mirror, refs: readonly string[]): Promise<void> {
  return push(
    mirror,
    [],
    refs.map((ref) => `:${ref}`),
  );
}

/** Takes refs as the scheduler names them, or patterns for them, and lists them wherever the remote has them. */
export async function findLaneRefs(mirror: Mirror, patterns: readonly string[]): Promise<string[]> {
  const places = patterns.flatMap((pattern) => placesOf(mirror.access, pattern));
  const found = [...(await listRefs(mirror, places)).keys()];
  // A pattern also matches the end of a longer name, which could be a branch's.
  return found.filter((ref) => ref.startsWith(DEFAULT_LANE_REFS) || ref.startsWith(mirror.access.laneRefs));
}

/** Takes refs as the scheduler names them. */
export async function deleteLaneRefs(mirror: Mirror, refs: readonly string[]): Promise<void> {
  if (mirror.access.laneRefs === DEFAULT_LANE_REFS) return deleteRefs(mirror, refs);
  // A remote that takes only branches refuses a whole push that names any other ref. So the two kinds go apart.
  const found = await findLaneRefs(mirror, refs);
  const unmoved = found.filter((ref) => refs.includes(ref));
  const moved = found.filter((ref) => !refs.includes(ref));
  if (moved.length > 0) await deleteRefs(mirror, moved);
  if (unmoved.length > 0) await deleteRefs(mirror, unmoved);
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

/** A plan's `base`, fetched. It is a branch, a tag, a checkout's `origin/main` or the like, or a commit's full id. */
export async function fetchBase(mirror: Mirror, base: string): Promise<string | null> {
  if (isCommitId(base)) {
    await mirror.obtain(base, [base]);
    return base;
  }
  const names = baseRefs(base);
  const found = await listRefs(mirror, [...names, `refs/tags/${base}^{}`]);
  for (const ref of names) {
    // An annotated tag is listed twice, and `^{}` marks its commit.
    const commit = found.get(`${ref}^{}`) ?? found.get(ref);
    if (commit === undefined) continue;
    await mirror.obtain(commit, [ref]);
    return commit;
  }
  return null;
}

/** The refs that a plan's `base` may mean. The first of them that exists counts. */
export function baseRefs(base: string): string[] {
  return [branchRef(base), `refs/tags/${base}`, `refs/remotes/${base}`];
}

/** A branch that keeps this one from being made: git cannot have both `a` and `a/b`. */
export async function clashingBranch(mirror: Mirror, branch: string): Promise<string | null> {
  const ref = branchRef(branch);
  const folders = branch.split("/").map((_, index, parts) => branchRef(parts.slice(0, index + 1).join("/")));
  const found = [...(await listRefs(mirror, [...folders, `${ref}/*`])).keys()];
  const clash = found.find((other) => other.startsWith(`${ref}/`) || ref.startsWith(`${other}/`));
  return clash?.slice(branchRef("").length) ?? null;
}

/** The branch that the remote's `HEAD` names. */
export async function remoteHeadBranch(mirror: Mirror): Promise<string | null> {
  const { text } = await mirror.gitRemote(["ls-remote", "--symref", "--", mirror.repo, "HEAD"], {
    timeoutMs: LIST_TIMEOUT_MS,
  });
  return /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(text)?.[1] ?? null;
}
