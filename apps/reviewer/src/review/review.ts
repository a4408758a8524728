import { describeFinding, reviewPrompt, type ShownChange } from "@laneway/agents";
import { asksReviewAgent, LaneFailure, shellChecks, type ReviewAssignment, type Success } from "@laneway/domain";
import { listed, note, obtainChange, setupFailed, syncedCommit, type LaneContext, type Workbench } from "@laneway/lane";
import { merge } from "@laneway/workspace";
import { CheckedTree, checkFailed, type Red } from "../checks/checked-tree.ts";
import { askVerdict, showChange } from "./ask-verdict.ts";
import { inspectChange } from "./inspect-change.ts";

/** From the cheapest test to the dearest: scope, then the checks, then the review agent. */
export async function review(lane: LaneContext<ReviewAssignment>): Promise<Success> {
  const { assignment } = lane;
  const { change, task, settings } = assignment;
  await obtainChange(lane, change);
  await inspectChange(lane);

  const tree = new CheckedTree(lane, change.work, change.base);
  const redCheck = await tree.firstRed([...shellChecks(settings), ...task.checks]);
  if (redCheck) throw await blame(lane, redCheck);
  if (!asksReviewAgent(task.risk, assignment.evidence)) return { code: "accepted", summary: null };

  const { bench, red } = await tree.open();
  if (red) throw await blame(lane, red);
  const shown = await showChange(bench, change.base);
  const mergeEdits = task.mode === "sync" ? await showMergeEdits(bench, change) : null;
  const verdict = await askVerdict(bench, assignment.agent, (howToReport) =>
    reviewPrompt(assignment, shown, howToReport, mergeEdits),
  );
  if (verdict.verdict === "accept") return { code: "accepted", summary: verdict.summary ?? null };

  const message = `The reviewer asks for changes: ${listed(verdict.findings.map(describeFinding), 1)}`;
  throw new LaneFailure({ code: "review.rejected", message, findings: verdict.findings });
}

/** In a sync's diff, the builder's additions pass for base's, and what it has dropped of base does not show at all. */
async function showMergeEdits(bench: Workbench, change: ReviewAssignment["change"]): Promise<ShownChange | null> {
  const { mirror } = bench.lane;
  const source = await syncedCommit(mirror, change);
  return source === null ? null : showChange(bench, (await merge(mirror, change.base, source)).tree);
}

/** Finds out whether the change is at fault. A task's own check is meant to be red before the task is done. */
async function blame(lane: LaneContext<ReviewAssignment>, red: Red): Promise<LaneFailure> {
  const { change, settings } = lane.assignment;
  const base = new CheckedTree(lane, change.base, change.base);
  if (red.check === null) return (await base.open()).red ? setupFailed(red) : new LaneFailure(checkFailed(red));

  const { run } = red.check;
  const checks = shellChecks(settings);
  const upToRed = checks.slice(0, checks.findIndex((check) => check.run === run) + 1);
  if (upToRed.length > 0) note(lane, "checking whether the task's base fails too");
  const redOnBase = await base.firstRed(upToRed);
  if (redOnBase?.check?.run !== run) return new LaneFailure(checkFailed(red));
  return new LaneFailure({ ...checkFailed(red, ", and it fails on the task's base too"), systemic: true });
}
