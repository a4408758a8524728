import { describeFinding, reviewPrompt, type ShownChange } from "@laneway/agents";
import {
  asksReviewAgent,
  LaneFailure,
  shellChecks,
  traitsOf,
  type ReviewAssignment,
  type Success,
} from "@laneway/domain";
import {
  announceAgentStep,
  listed,
  mergedBaseCommit,
  note,
  obtainChange,
  setupFailed,
  type LaneContext,
  type Workbench,
} from "@laneway/lane";
import { mergeBranches } from "@laneway/workspace";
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

  const opened = await tree.open();
  if ("cause" in opened) throw await blame(lane, opened);
  const { bench, services } = opened;
  const shown = await showChange(bench, change.base);
  const mergeEdits = await showMergeEdits(bench, assignment);
  announceAgentStep(lane, "reviewing");
  const verdict = await services.during(() =>
    askVerdict(bench, assignment.agent, (howToReport) => reviewPrompt(assignment, shown, howToReport, mergeEdits)),
  );
  if (verdict.verdict === "accept") return { code: "accepted", summary: verdict.summary ?? null };

  const message = `The reviewer asks for changes: ${listed(verdict.findings.map(describeFinding), 1)}`;
  throw new LaneFailure({ code: "review.rejected", message, findings: verdict.findings });
}

/** In the diff of a merge of base, the builder's additions pass for base's, and what it has dropped of base does not show at all. */
async function showMergeEdits(bench: Workbench, { task, change }: ReviewAssignment): Promise<ShownChange | null> {
  const { mirror } = bench.lane;
  const source = await mergedBaseCommit(mirror, traitsOf(task), change);
  return source === null ? null : showChange(bench, (await mergeBranches(mirror, change.base, source)).tree);
}

/** Finds out whether the change is at fault. A task's own check is meant to be red before the task is done. */
async function blame(lane: LaneContext<ReviewAssignment>, red: Red): Promise<LaneFailure> {
  const { change, settings } = lane.assignment;
  const base = new CheckedTree(lane, change.base, change.base);
  if (red.cause === "setup" && "cause" in (await base.open())) return setupFailed(red);
  // Whatever else is not a red check has been compared with the base already.
  if (red.cause !== "check" || red.check === null) return new LaneFailure(checkFailed(red));

  const { run } = red.check;
  const checks = shellChecks(settings);
  const upToRed = checks.slice(0, checks.findIndex((check) => check.run === run) + 1);
  if (upToRed.length > 0) note(lane, "checking whether the task's base fails too");
  const redOnBase = await base.firstRed(upToRed);
  if (redOnBase?.check?.run !== run) return new LaneFailure(checkFailed(red));
  return new LaneFailure({ ...checkFailed(red, ", and it fails on the task's base too"), systemic: true });
}
