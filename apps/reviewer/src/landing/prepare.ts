import { existsSync } from "node:fs";
import { join } from "node:path";
import { LaneFailure, type PrepareAssignment, type Success } from "@laneway/domain";
import type { LaneContext } from "@laneway/lane";
import { branchRef, defaultBranch, fetchBase, fetchHead, isCheckout } from "@laneway/workspace";
import { withForge } from "../forge/with-forge.ts";
import { isBehindBase } from "./behind-base.ts";
import { sweepPrunedRuns } from "./sweep-pruned-runs.ts";
import { currentHead, moveTarget, refuseCheckedOut } from "./target.ts";

/** Settles where the run starts, and makes the target. Whatever would stop the run is found before any agent starts. */
export async function prepare(lane: LaneContext<PrepareAssignment>): Promise<Success> {
  const { mirror, assignment } = lane;
  const { target, settings } = assignment;
  const mainBranch = await defaultBranch(mirror);
  // On a file system that ignores case, `Main` is `main`.
  if (mainBranch?.toLowerCase() === target.toLowerCase()) {
    throw new LaneFailure({
      code: "target.default_branch",
      message: `${target} is the repository's default branch, which Laneway never writes.`,
    });
  }
  // Once the run has begun, only its landings wait for a target that somebody has checked out.
  if (assignment.head === null) await refuseCheckedOut(lane);
  requireCopySources(assignment);
  if (assignment.tryForge) await withForge(lane, (forge) => forge.defaultBranch());

  const base = settings.base ?? mainBranch;
  const existing =
    assignment.head === null ? await fetchHead(mirror, target) : await currentHead(lane, assignment.head);
  const baseCommit = assignment.baseCommit ?? existing ?? (base === null ? null : await fetchBase(mirror, base));
  if (base === null || baseCommit === null) {
    const message =
      base === null
        ? "The repository has no default branch with a commit on it."
        : `The repository has no branch ${base}.`;
    throw new LaneFailure({ code: "base.missing", message });
  }
  if (!assignment.createTarget) return { code: "prepared", base, baseCommit, head: null };

  if (existing === null) await mirror.obtain(baseCommit, [branchRef(base), baseCommit]);
  const head = existing ?? (await moveTarget(lane, null, baseCommit));
  const behind = await isBehindBase(lane, base, head);
  return { code: "prepared", base, baseCommit, head, behind, sweptRuns: await sweepPrunedRuns(lane) };
}

function requireCopySources({ repo, settings: { copy } }: PrepareAssignment): void {
  const missing = copy.find((path) => !isCheckout(repo) || !existsSync(join(repo, path)));
  if (missing === undefined) return;
  const why = isCheckout(repo)
    ? `${repo} has no such file`
    : "the repository is not a checkout on the workers' machine";
  throw new LaneFailure({ code: "copy.failed", message: `The plan copies ${missing}, but ${why}.` });
}
