import { setTimeout as sleep } from "node:timers/promises";
import { withinBounds } from "../git-bounds.ts";
import { GitError, GitInterrupted } from "../git-errors.ts";
import type { Mirror } from "../mirror.ts";
import { placeOf } from "./lane-refs.ts";
import { deleteRefs, isRefusedByRule, pushLaneRef } from "./remote.ts";

/** A hiccup of the remote should not cost another run of an agent. A longer outage is the scheduler's to wait out. */
const RETRY_PAUSES_MS = [250, 1000];

/** Tries up to three times. A call that Laneway itself ended is not repeated, nor one whose error `isFinal`. */
export async function withRetries(
  call: () => Promise<void>,
  isFinal: (error: unknown) => boolean = () => false,
): Promise<void> {
  for (const pauseMs of RETRY_PAUSES_MS) {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof GitError) || error instanceof GitInterrupted || isFinal(error)) throw error;
    }
    await withinBounds("The pause before another try", sleep(pauseMs));
  }
  return call();
}

/**
 * Finds out whether the remote takes `commit` at `ref`, and returns its words if it does not. A dry run is seen by no
 * hook, so this really pushes, and then deletes the ref. An outage is thrown.
 */
export async function refusalOf(mirror: Mirror, ref: string, commit: string): Promise<string | null> {
  try {
    await withRetries(() => pushLaneRef(mirror, ref, commit));
  } catch (error) {
    if (isRefusedByRule(error)) return error.message;
    throw error;
  }
  // A remote that forbids deleting still takes the work, which is all that was asked.
  await deleteRefs(mirror, [placeOf(mirror.access, ref)]).catch(() => undefined);
  return null;
}

/** The same for a commit that changes nothing on top of `parent`, so that a refusal cannot be for its content. */
export async function refusalOfAnyCommit(mirror: Mirror, ref: string, parent: string): Promise<string | null> {
  const empty = await mirror.commit(await mirror.treeOf(parent), [parent], "See whether the remote takes this ref");
  return refusalOf(mirror, ref, empty);
}

/** Names the fix for a remote that refuses every lane ref. */
export function laneRefsAdvice({ laneRefs }: { laneRefs: string }): string {
  return laneRefs.startsWith("refs/heads/")
    ? `Let the workers create branches under ${laneRefs}, or set LANEWAY_LANE_REFS to a prefix that the remote allows.`
    : "If it takes only branches, set LANEWAY_LANE_REFS=refs/heads/laneway-lanes/ for every worker.";
}
