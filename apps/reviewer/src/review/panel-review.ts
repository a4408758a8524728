import { checksForPaths, shellChecks, type PanelReviewAssignment, type Success } from "@laneway/domain";
import { announceAgentStep, obtainChange, setupFailed, type LaneContext } from "@laneway/lane";
import { changedFilesFor } from "../checks/changed-files.ts";
import { CheckBench } from "../checks/check-bench.ts";
import { askAboutChange, takeVerdict } from "./ask-about-change.ts";

/** One reviewer of a panel judges a change that another lane has checked. */
export async function panelReview(lane: LaneContext<PanelReviewAssignment>): Promise<Success> {
  const { assignment } = lane;
  const { change, settings, task } = assignment;
  await obtainChange(lane, change);
  const checks = [...shellChecks(settings), ...task.checks];
  const passedChecks = checksForPaths(checks, await changedFilesFor(lane, checks, change.base, change.work));

  const opened = await CheckBench.open(lane, change.work, change.base);
  const brokenSetup = await opened.prepare();
  if (brokenSetup) throw setupFailed(brokenSetup);
  announceAgentStep(lane, "reviewing");
  return takeVerdict(lane, await askAboutChange(opened, assignment, { passedChecks }));
}
