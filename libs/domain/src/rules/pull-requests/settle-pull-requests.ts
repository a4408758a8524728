import { Draft } from "../../draft/draft.ts";
import { attemptOf, isAtWork, verdictsOn } from "../../draft/owner-queries.ts";
import { pullRequestOf, pullRequestsOf } from "../../draft/pull-request-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import { findTasks } from "../../draft/task-queries.ts";
import { known } from "../../known.ts";
import { isPerTask } from "../../plan/forge-keys.ts";
import { isFinished, isInFlight } from "../../records/states.ts";
import { isLive, type TaskPullRequest } from "../../records/task-pull-request.ts";
import type { Task } from "../../records/task.ts";
import { reviewOf } from "../../records/verdict.ts";
import { stopFollower } from "../accepted-work/offer.ts";
import { addToTally } from "../tally.ts";
import { finishTask } from "../tasks/finish-task.ts";
import { parkTask } from "../tasks/move-task.ts";
import { changeTask, setTaskStatus } from "../tasks/task-status.ts";
import { recordAcceptance, workOf } from "../verdicts.ts";
import { stackUnder } from "./footing.ts";

/** The tasks that this decision has changed, and those that depend on them. */
function* touchedTasks(draft: Draft): Rule<Task[]> {
  if (!isPerTask(draft.run.settings)) return [];
  const changed = [...draft.toRevisit];
  const dependents = yield* findTasks(draft, [...new Set(changed.flatMap((task) => task.dependents))]);
  return [...new Set([...changed, ...dependents])];
}

/** Ends the tasks whose pull requests have been merged, and parks those whose have been closed. True if there were any. */
export function* settleEndedPullRequests(draft: Draft): Rule<boolean> {
  const tasks = yield* touchedTasks(draft);
  const pulls = yield* pullRequestsOf(draft, tasks);
  let hasSettledAny = false;
  for (const task of tasks) {
    const pull = pulls.get(task.id);
    if (pull && (yield* settleEnd(draft, task, pull))) hasSettledAny = true;
  }
  return hasSettledAny;
}

function* settleEnd(draft: Draft, task: Task, pull: TaskPullRequest): Rule<boolean> {
  const { status } = pull;
  if (isFinished(task.status.state) || task.status.state === "expanded") {
    // If it is still open, a later round has ended the task in another way, such as by a split.
    withdraw(draft, pull);
    return false;
  }
  if ((status.state !== "merged" && status.state !== "closed") || (yield* isAtWork(draft, task))) return false;
  if (status.state === "closed") {
    parkClosed(draft, task, pull, status.why);
    return true;
  }

  if (task.status.state !== "delivered") yield* abandonRound(draft, task, pull);
  // A person may have merged it into the target ahead of its stack.
  if (task.openDependencies > 0) return false;
  yield* finishMerged(draft, task, pull, status.commit);
  return true;
}

function* abandonRound(draft: Draft, task: Task, { number }: TaskPullRequest): Rule {
  const { work } = yield* attemptOf(draft, task);
  const message = `Pull request #${number} was merged before its task's last round was delivered.`;
  const where = work?.ref ? ` That round's work is commit ${work.commit}, on ${work.ref}.` : "";
  draft.emit("lane.warning", { task: task.id, code: "pull_request.merged_early", message: message + where });
  leaveToForge(draft, task);
}

/** What was merged is the task's work, and the merge is the last word on it. */
function* finishMerged(draft: Draft, task: Task, pull: TaskPullRequest, commit: string): Rule {
  const attempt = yield* attemptOf(draft, task);
  const head = known(pull.head, `the head of ${pull.branch}`);
  const review = reviewOf(yield* verdictsOn(draft, attempt.id), pull.acceptedWork);
  const base = attempt.base ?? { commit: head, assumes: [] };
  draft.attempts.change(attempt, { base, work: { commit: head, ref: `refs/pull/${pull.number}/head`, conflicts: [] } });
  recordAcceptance(draft, workOf(attempt), "forge", review);
  addToTally(draft, { landings: 1 });
  yield* finishTask(draft, task, { outcome: "landed", commit, landing: draft.run.tally.landings });
}

function parkClosed(draft: Draft, task: Task, pull: TaskPullRequest, why: string): void {
  draft.pullRequests.change(pull, { status: { state: "unopened" }, unanswered: [], obstacle: null });
  draft.toRevisit.add(task);
  if (task.skip !== null) return;
  changeTask(draft, task, { isStopping: false });
  parkTask(draft, task, { code: "pull_request.closed", message: why, remedy: { type: "retry", task: task.id } });
}

/** Lets tasks start on the pull requests that have been opened, and stops those whose footing has gone. */
export function* settleStacks(draft: Draft): Rule {
  for (const task of yield* touchedTasks(draft)) {
    if (isFinished(task.status.state)) continue;
    // Its pull request may have to be opened now, or moved.
    if (task.status.state === "delivered") draft.toRevisit.add(task);
    const isStacked = (yield* stackUnder(draft, task)) !== null;
    const offeredDependencies = isStacked ? task.openDependencies : 0;
    if (offeredDependencies !== task.offeredDependencies) changeTask(draft, task, { offeredDependencies });
    const hasLostItsFooting = offeredDependencies < task.openDependencies && isInFlight(task.status.state);
    if (hasLostItsFooting && !task.isStopping) yield* stopFollower(draft, task);
  }
}

/** A skip has the task's pull request closed first, since that may turn out to have been merged. True while it waits. */
export function* closeBeforeSkip(draft: Draft, task: Task): Rule<boolean> {
  const pull = task.status.state === "expanded" ? undefined : yield* pullRequestOf(draft, task);
  if (!pull || pull.status.state === "unopened") return false;
  withdraw(draft, pull);
  if (task.status.state !== "delivered") leaveToForge(draft, task);
  return true;
}

function withdraw(draft: Draft, pull: TaskPullRequest): void {
  if (isLive(pull) && !pull.isWithdrawn) draft.pullRequests.change(pull, { isWithdrawn: true });
}

/** The task gives up its round, and with it its locks and its place. */
function leaveToForge(draft: Draft, task: Task): void {
  changeTask(draft, task, { handover: null, isStopping: false, contest: null });
  setTaskStatus(draft, task, { state: "delivered" });
}
