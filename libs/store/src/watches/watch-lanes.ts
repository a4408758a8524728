import { runOfLane, type Decision, type Draft, type LaneResult, type Rule, type WatchBrief } from "@laneway/domain";
import type { Database, Transaction } from "../connection/database.ts";
import { decideLocked, lockRun } from "../runs/decide.ts";
import { keepsItsRights, readWatch, withItsWatch } from "./watch-rows.ts";
import { actOnIssues, readTakenIssues } from "./watched-issues.ts";
import { actOnRemarks, readFollowUps, watchPullRequest } from "./watched-pull-request.ts";

/** What a `watch` lane is told, beyond the settings of the watch's own run. */
export function briefWatchLane(database: Database, id: string): Promise<WatchBrief> {
  return database.transaction(async (transaction) => {
    const { subject } = await readWatch(transaction, id);
    if (subject.type === "plan") throw new Error(`Watch ${id} reads no forge`);
    if (subject.type === "issues") {
      const taken = await readTakenIssues(transaction, id);
      return { type: "issues", labels: [...subject.labels], milestone: subject.milestone, taken };
    }
    const { number, stamp, heard, followUps } = subject;
    const answers = await readFollowUps(transaction, followUps);
    return { type: "pull_request", number, stamp, heard: [...heard], answers };
  });
}

/** Whether the result makes a watch, or has one act. */
export function concernsWatch(result: LaneResult): boolean {
  if (result.code === "published") return result.pullNumber !== undefined;
  return result.code === "found_issues" || result.code === "found_remarks";
}

/** Ends the lane by `finish`, and draws the result's consequences in the same transaction, so that each happens once. */
export function finishForWatch(
  database: Database,
  lane: string,
  finish: (draft: Draft) => Rule<boolean>,
): Promise<{ accepted: boolean; decisions: Decision[] }> {
  return database.transactionOnRun(runOfLane(lane), async (transaction) => {
    const locked = await lockRun(transaction, runOfLane(lane));
    const { answer: accepted, decision } = await decideLocked(transaction, locked, "scheduler", finish);
    if (decision === null) return { accepted, decisions: [] };
    const ended = decision.lanes.find(({ id, isOutdated }) => id === lane && !isOutdated);
    const further = ended?.result ? await actOn(transaction, decision, locked.now, ended.result) : [];
    return { accepted, decisions: [decision, ...further] };
  });
}

async function actOn(transaction: Transaction, decision: Decision, now: Date, result: LaneResult): Promise<Decision[]> {
  const locked = { run: decision.run, now };
  if (result.code === "published") {
    const { pullRequest: url, pullNumber: number } = result;
    // Only the first time, so that a watch which a person has removed stays so.
    const isNew = decision.events.some(({ type }) => type === "run.pull_request");
    if (isNew && url !== null && number !== undefined) await watchPullRequest(transaction, locked, { number, url });
    return [];
  }
  if (result.code !== "found_issues" && result.code !== "found_remarks") return [];

  const held = await withItsWatch(transaction, locked);
  if (await keepsItsRights(held))
    await (result.code === "found_issues" ? actOnIssues(held, result) : actOnRemarks(held, result));
  return held.decisions;
}
