import { isCommitId } from "@laneway/domain";
import { isRefusal } from "./git-refusal.ts";
import type { Mirror } from "./mirror.ts";
import { decodePath } from "./path-bytes.ts";
import { baseRefs } from "./remote/remote.ts";
import { worksInClone } from "./user-git.ts";

/** The refs that a lane's `.git` takes over from the user's clone, or that a fresh clone would have. */
export interface CloneRefs {
  /** The object of each ref, by the ref's full name. */
  objects: ReadonlyMap<string, string>;
  /** Such as `refs/remotes/origin/HEAD`, with the ref that each stands for. */
  symbolic: ReadonlyMap<string, string>;
  /** The commit of the plan's base, which no agent has written. Null when the repository has no such ref. */
  baseHead: string | null;
  /** The repository is the lane's `origin`, as opposed to a clone that has an origin of its own. */
  isOrigin: boolean;
}

export interface RefsWanted {
  run: string;
  /** A branch, a tag, a name such as `origin/main`, or a commit's id. Null when only the default branch is wanted. */
  base: string | null;
}

interface Listing {
  objects: Map<string, string>;
  /** The commit of each annotated tag, whose own object is the tag. */
  peeled: Map<string, string>;
  symbolic: Map<string, string>;
}

/** Within a run, new tags and a base that has moved show after this long. */
const FRESH_MS = 60_000;
const LIST_TIMEOUT_MS = 60_000;
const RUNS_REMEMBERED = 100;
const ORIGIN = "refs/remotes/origin/";

const known = new WeakMap<Mirror, Map<string, { refs: CloneRefs; readAtMs: number }>>();

/** The tags, and the base and default branches. Their objects are in the mirror afterwards. */
export async function cloneRefs(mirror: Mirror, { run, base }: RefsWanted): Promise<CloneRefs> {
  const byRun = known.get(mirror) ?? new Map<string, { refs: CloneRefs; readAtMs: number }>();
  known.set(mirror, byRun);
  const key = `${run} ${base}`;
  const earlier = byRun.get(key);
  if (earlier && performance.now() - earlier.readAtMs < FRESH_MS) return earlier.refs;

  const refs = await fetchCloneRefs(mirror, base).catch((error: unknown) => {
    // Refs that are a little old are no reason to stop a lane.
    if (earlier && isRefusal(error)) return earlier.refs;
    throw error;
  });
  if (byRun.size >= RUNS_REMEMBERED) byRun.clear();
  byRun.set(key, { refs, readAtMs: performance.now() });
  return refs;
}

async function fetchCloneRefs(mirror: Mirror, base: string | null): Promise<CloneRefs> {
  const isClone = worksInClone(await mirror.user());
  const listing = await listAllRefs(mirror);
  // In a clone, `HEAD` is only the branch that its user happens to be on.
  const defaultRef = listing.symbolic.get(isClone ? `${ORIGIN}HEAD` : "HEAD");
  const names = new Set([base, "main", "master", defaultRef && branchNameOf(defaultRef)]);

  const branches = [...listing.objects].filter(([ref]) => {
    return names.has(branchNameOf(ref) ?? "") && (isClone || ref.startsWith("refs/heads/"));
  });
  const tags = [...listing.objects].filter(([ref]) => ref.startsWith("refs/tags/"));
  const remoteBase = [...listing.objects].filter(([ref]) => base !== null && ref === `refs/remotes/${base}`);
  await mirror.fetchRefs(new Map([...branches, ...tags, ...remoteBase]));

  const objects = new Map([...branches, ...tags]);
  const symbolic = new Map<string, string>();
  // A clone has its own `origin/main`. For any other repository, that is its `main`.
  if (!isClone) for (const [ref, commit] of branches) objects.set(ORIGIN + branchNameOf(ref), commit);
  for (const [ref, commit] of remoteBase) objects.set(ref, commit);
  const originDefault = defaultRef && ORIGIN + branchNameOf(defaultRef);
  if (originDefault && objects.has(originDefault)) symbolic.set(`${ORIGIN}HEAD`, originDefault);

  const baseHead = base === null ? null : commitOfBase(listing, base);
  return { objects, symbolic, baseHead, isOrigin: !isClone };
}

function commitOfBase({ objects, peeled }: Listing, base: string): string | null {
  if (isCommitId(base)) return base;
  for (const ref of baseRefs(base)) {
    const commit = peeled.get(ref) ?? objects.get(ref);
    if (commit !== undefined) return commit;
  }
  return null;
}

/** `main` for both `refs/heads/main` and `refs/remotes/origin/main`. */
function branchNameOf(ref: string): string | undefined {
  return /^refs\/(?:heads|remotes\/[^/]+)\/(.+)$/.exec(ref)?.[1];
}

async function listAllRefs(mirror: Mirror): Promise<Listing> {
  const { bytes } = await mirror.gitRemote(["ls-remote", "--symref", "--", mirror.repo], {
    timeoutMs: LIST_TIMEOUT_MS,
  });
  const listing: Listing = { objects: new Map(), peeled: new Map(), symbolic: new Map() };
  for (const [, value = "", ref = ""] of decodePath(bytes).matchAll(/^(.+)\t(.+)$/gm)) {
    if (value.startsWith("ref: ")) listing.symbolic.set(ref, value.slice("ref: ".length));
    else if (ref.endsWith("^{}")) listing.peeled.set(ref.slice(0, -"^{}".length), value);
    else listing.objects.set(ref, value);
  }
  return listing;
}
