import type { ReviewResult } from "@laneway/agents";
import {
  asksReviewAgent,
  checksForPaths,
  hasReviewer,
  inScope,
  LaneFailure,
  mustProve,
  shellChecks,
  type Check,
  type Concern,
  type ReviewAssignment,
  type Success,
} from "@laneway/domain";
import { announceAgentStep, note, obtainChange, setupFailed, type LaneContext } from "@laneway/lane";
import { changedPaths, printablePath, type ChangedPath } from "@laneway/workspace";
import { changedFilesFor } from "../checks/changed-files.ts";
import { CheckedTree, checkFailed, type Red } from "../checks/checked-tree.ts";
import { planChecksUpTo } from "../checks/plan-checks-up-to.ts";
import type { GateEdits } from "../gate-files/gate-edits.ts";
import { askAboutChange, takeVerdict } from "./ask-about-change.ts";
import { EarlyReview } from "./early-review.ts";
import { inspectChange } from "./inspect-change.ts";
import { mergeByGit } from "./merge-by-git.ts";
import { requireFailingTestsAlone, requireProof } from "./proof.ts";
import { findWeakening, gateEditsOfWork } from "./weakening.ts";

const MOST_PROTECTED_NAMED = 50;

/** From the cheapest test to the dearest: scope, then the checks, then the review agent, which may get a head start. */
export async function review(lane: LaneContext<ReviewAssignment>): Promise<Success> {
  const { assignment } = lane;
  const { change, task, settings, isChecksOnly } = assignment;
  await obtainChange(lane, change);
  const changed = await inspectChange(lane);
  const checks = await checksCalledFor(lane);
  if (assignment.isWritingTests) {
    await requireFailingTestsAlone(lane, checks);
    return { code: "passed" };
  }

  const protection = isOnRecord(assignment, "protected") ? [] : await protectionOf(lane, changed);
  const gateEdits = isOnRecord(assignment, "weakened") ? [] : await gateEditsOfWork(lane, checks);
  const asksAgent = asksReviewAgent(assignment) && !isChecksOnly;
  // An agent that started now would miss whatever this lane is yet to find.
  const mayStartEarly = assignment.isBesideChecks && checks.length > 0 && protection.length + gateEdits.length === 0;
  const early = asksAgent && mayStartEarly ? new EarlyReview(lane, checks) : null;
  const tree = new CheckedTree(lane, change.work, change.base);
  const redCheck = await tree.firstRed(checks);
  if (redCheck) {
    await early?.stop();
    throw await blame(lane, redCheck, checks);
  }

  const concerns = [...protection, ...(await weakeningIn(lane, gateEdits, checks))];
  const newFlakes = tree.doubts.filter(({ run }) => !assignment.doubts.some((doubt) => doubt.run === run));
  const flakes = hasReviewer(task, settings) ? newFlakes : [];
  if (flakes.length + concerns.length > 0) return { code: "doubted", flakes, concerns, tasks: [] };
  if (mustProve(task) && assignment.evidence === null) await requireProof(lane, checks);
  if (isChecksOnly) return { code: "passed" };

  const verdict = asksAgent ? ((await early?.verdict()) ?? (await askAfterChecks(lane, tree, checks))) : null;
  const accepted = verdict && (await takeVerdict(lane, verdict));
  await tree.dismissDoubts();
  return accepted ?? { code: "accepted", summary: null };
}

/** An earlier lane has found such a concern about this very commit. */
function isOnRecord({ concerns }: ReviewAssignment, type: Concern["type"]): boolean {
  return concerns.some((concern) => concern.type === type);
}

async function protectionOf(lane: LaneContext<ReviewAssignment>, changed: readonly ChangedPath[]): Promise<Concern[]> {
  const { settings, change } = lane.assignment;
  const { protect = [] } = settings;
  if (protect.length === 0) return [];
  // A merge that keeps the target's side of a file changes nothing there, and yet undoes what base has done to it.
  const merge = await mergeByGit(lane);
  const overruled = merge === null ? [] : await changedPaths(lane.mirror, merge, change.work);
  const paths = [...new Set([...changed, ...overruled].map(({ path }) => path))].filter((path) =>
    inScope(protect, path),
  );
  return paths.length > 0
    ? [{ type: "protected", files: paths.slice(0, MOST_PROTECTED_NAMED).map(printablePath) }]
    : [];
}

async function weakeningIn(
  lane: LaneContext<ReviewAssignment>,
  gateEdits: readonly GateEdits[],
  checks: readonly Check[],
): Promise<Concern[]> {
  const found: Concern[] = [];
  for (const edits of gateEdits) {
    const weakening = await findWeakening(lane, edits, checks);
    if (weakening) found.push(weakening);
  }
  return found;
}

/** The plan's checks and then the task's, less those whose `paths` the change leaves alone. */
async function checksCalledFor(lane: LaneContext<ReviewAssignment>): Promise<Check[]> {
  const { change, task, settings } = lane.assignment;
  const all = [...shellChecks(settings), ...task.checks];
  const checks = checksForPaths(all, await changedFilesFor(lane, all, change.base, change.work));
  for (const { run } of all.filter((check) => !checks.includes(check)))
    note(lane, `check: ${run} (not run, as the change touches none of its paths)`);
  return checks;
}

async function askAfterChecks(
  lane: LaneContext<ReviewAssignment>,
  tree: CheckedTree,
  checks: readonly Check[],
): Promise<ReviewResult> {
  const opened = await tree.open();
  if ("cause" in opened) throw await blame(lane, opened, checks);
  announceAgentStep(lane, "reviewing");
  return askAboutChange(opened, lane.assignment, { passedChecks: checks });
}

/** Finds out whether the change is at fault. A task's own check is meant to be red before the task is done. */
async function blame(lane: LaneContext<ReviewAssignment>, red: Red, checks: readonly Check[]): Promise<LaneFailure> {
  const { change, settings } = lane.assignment;
  const base = new CheckedTree(lane, change.base, change.base);
  if (red.cause === "setup" && "cause" in (await base.open())) return setupFailed(red);
  // Whatever else is not a red check has been compared with the base already.
  if (red.cause !== "check" || red.check === null) return new LaneFailure(checkFailed(red));

  const { run } = red.check;
  const upToRed = planChecksUpTo(run, checks, settings);
  if (upToRed.length > 0) note(lane, "checking whether the task's base fails too");
  const redOnBase = await base.firstRed(upToRed);
  if (redOnBase?.check?.run !== run) return new LaneFailure(checkFailed(red));
  return new LaneFailure({ ...checkFailed(red, ", and it fails on the task's base too"), systemic: true });
}
