import { existsSync } from "node:fs";
import { join } from "node:path";
import { isPerTask, LaneFailure, laneRef, type PrepareAssignment, type Success } from "@laneway/domain";
import type { LaneContext } from "@laneway/lane";
import { clashingBranch, defaultBranch, isCheckout, laneRefsAdvice, refusalOfAnyCommit } from "@laneway/workspace";
import { announceKnownFlakes } from "../checks/flakes.ts";
import { requireWorkflowPushes, tryForge } from "../forge/try-forge.ts";
import { announceStart } from "./announce-start.ts";
import { isBehindBase } from "./behind-base.ts";
import { chooseStart, type Start } from "./choose-start.ts";
import { trySigning, warnIfUserSigns } from "./committer.ts";
import { findLandedBefore } from "./landed-before.ts";
import { caughtUpHead } from "./merged-target.ts";
import { sweepPrunedRuns } from "./sweep-pruned-runs.ts";
import { moveTarget, refuseCheckedOut } from "./target.ts";

/** Settles where the run starts, and makes the target. Whatever would stop the run is found before any agent starts. */
export async function prepare(lane: LaneContext<PrepareAssignment>): Promise<Success> {
  const { mirror, assignment } = lane;
  const { target, settings } = assignment;
  const mainBranch = await defaultBranch(mirror);
  // On a file system that ignores case, `Main` is `main`.
  if (mainBranch?.toLowerCase() === target.toLowerCase()) refuseToWriteDefaultBranch(assignment);
  // Once the run has begun, only its landings wait for a target that somebody has checked out.
  if (assignment.head === null) await refuseCheckedOut(lane);
  requireCopySources(assignment);
  if (assignment.tryForge) await tryForge(lane);

  const start = await chooseStart(lane, settings.base ?? mainBranch);
  const { createTarget, willPush = createTarget } = assignment;
  if (willPush) await trySigning(lane, start.existing ?? start.commit);
  const head = createTarget ? await makeTarget(lane, start) : null;
  if (willPush) await requireLaneRefs(lane, head ?? start.commit);
  if (willPush && assignment.editsWorkflows) await requireWorkflowPushes(lane, head ?? start.commit);

  // Said last, so that a lane which fails and is tried again does not say it twice.
  if (assignment.baseCommit === null) {
    await announceStart(lane, start);
    await announceKnownFlakes(lane);
  }
  const prepared = { code: "prepared", base: start.base, baseCommit: start.commit } as const;
  if (head === null) return { ...prepared, head };
  if (assignment.head === null) await warnIfUserSigns(lane);
  const behind = await isBehindBase(lane, start.base, head);
  const landedBefore = assignment.findsLanded ? await findLandedBefore(lane, head, start.base, mainBranch) : undefined;
  return { ...prepared, head, behind, landedBefore, sweptRuns: await sweepPrunedRuns(lane) };
}

/** Pull requests that only people merge may be for any branch. */
function refuseToWriteDefaultBranch({ target, settings }: PrepareAssignment): void {
  if (isPerTask(settings) && settings.merge !== "auto") return;
  const hint = isPerTask(settings) ? " Without `merge: auto`, people can merge the run's pull requests into it." : "";
  const message = `${target} is the repository's default branch, which Laneway never writes.${hint}`;
  throw new LaneFailure({ code: "target.default_branch", message });
}

/** Returns the target's head. */
async function makeTarget(lane: LaneContext, { base, commit, existing, isMerged }: Start): Promise<string> {
  if (existing !== null)
    return isMerged ? moveTarget(lane, existing, await caughtUpHead(lane, existing, base, commit)) : existing;

  const { target } = lane.assignment;
  const clash = await clashingBranch(lane.mirror, target);
  if (clash === null) return moveTarget(lane, null, commit);
  const message = `Git cannot make the branch ${target} while there is a branch ${clash}. Rename that one, or cancel and name another target.`;
  throw new LaneFailure({ code: "checkout.failed", message });
}

/** Without its lane ref, no agent's work could be saved. A checkout takes any ref, since none of its hooks is run. */
async function requireLaneRefs({ mirror, assignment }: LaneContext, parent: string): Promise<void> {
  if (isCheckout(mirror.repo)) return;
  const words = await refusalOfAnyCommit(mirror, laneRef(assignment.lane), parent);
  if (words === null) return;
  const message =
    `The remote refuses a commit under ${mirror.access.laneRefs}, where agents' work is saved. ` +
    `${laneRefsAdvice(mirror.access)} ${words}`;
  throw new LaneFailure({ code: "refs.refused", message });
}

function requireCopySources({ repo, settings: { copy } }: PrepareAssignment): void {
  const missing = copy.find((path) => !isCheckout(repo) || !existsSync(join(repo, path)));
  if (missing === undefined) return;
  const why = isCheckout(repo)
    ? `${repo} has no such file`
    : "the repository is not a checkout on the workers' machine";
  throw new LaneFailure({ code: "copy.failed", message: `The plan copies ${missing}, but ${why}.` });
}
