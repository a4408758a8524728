import { isLocalRepo, LaneFailure } from "@laneway/domain";
import { isRefusal } from "./git-refusal.ts";
import { git } from "./git.ts";
import type { Mirror } from "./mirror.ts";
import { withSettings } from "./remote/users-checkout.ts";
import { isTrue, type UserGit } from "./user-git.ts";

// Git cannot fetch from a blobless or treeless clone, which lacks much of its own history. So the mirror of one
// fetches nothing: it reads the clone's objects in place, and has the clone download what a commit still lacks.

/** Folders come first, and then the files that they name. The third round finds that nothing is missing. */
const MOST_ROUNDS = 3;
const DOWNLOAD_TIMEOUT_MS = 60 * 60_000;

/** The remote that has promised the objects which the clone lacks. Null unless the repository is a partial clone. */
export function promisorOf({ isSource, config }: UserGit): string | null {
  if (!isSource) return null;
  for (const [key, value] of config) {
    const remote = /^remote\.(.+)\.promisor$/.exec(key)?.[1];
    if (remote !== undefined && isTrue(value)) return remote;
  }
  return config.get("extensions.partialclone") ?? null;
}

/** Makes sure that the commit's own files are there, as checking it out would. False if the clone has no such commit. */
export async function completeCommit(mirror: Mirror, promisor: string, commit: string): Promise<boolean> {
  for (let round = 0; round < MOST_ROUNDS; round += 1) {
    const args = ["rev-list", "--objects", "--no-object-names", "--no-walk", "--missing=print", commit];
    const { code, text } = await mirror.git(args, { answers: [128] });
    if (code !== 0) return false;
    const missing = text.match(/(?<=^\?)\w+/gm);
    if (missing === null) return true;
    await download(mirror, promisor, missing);
  }
  return false;
}

async function download({ repo, access }: Mirror, promisor: string, objects: readonly string[]): Promise<void> {
  const flags = ["--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--filter=blob:none"];
  // To negotiate would be to claim the commits, and the remote would then leave their files out.
  const env = withSettings(access.remote, [["fetch.negotiationAlgorithm", "noop"]]);
  const args = ["fetch", ...flags, "--stdin", "--", promisor];
  const input = `${objects.join("\n")}\n`;
  try {
    await git(args, { env, cwd: repo, input, timeoutMs: DOWNLOAD_TIMEOUT_MS });
  } catch (error) {
    if (!isRefusal(error)) throw error;
    const message = `${repo} is a partial clone, and could not download files that it lacks. Make \`git fetch ${promisor}\` work there without a prompt. ${error.message}`;
    throw new LaneFailure({ code: "checkout.failed", message });
  }
}

/**
 * Stands in for the push of a commit that a partial clone got from its own remote, and returns false for any other.
 * Git 2.39's `receive-pack` never ends such a push. With `from`, the ref must be there now, or not exist if that is null.
 */
export async function setRefInPartialClone(
  mirror: Mirror,
  ref: string,
  commit: string,
  from?: string | null,
): Promise<boolean> {
  if (!isLocalRepo(mirror.repo) || promisorOf(await mirror.user()) === null) return false;
  const call = { env: mirror.access.remote, cwd: mirror.repo };
  const unlessPromised = ["rev-list", "--exclude-promisor-objects", "--no-walk", commit];
  const { code, text } = await git(unlessPromised, { ...call, answers: [128] });
  if (code !== 0 || text !== "") return false;
  const expected = from === undefined ? [] : [from ?? ""];
  await git(["update-ref", ref, commit, ...expected], call);
  return true;
}
