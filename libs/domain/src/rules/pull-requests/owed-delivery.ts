import { Draft } from "../../draft/draft.ts";
import { attemptOf } from "../../draft/owner-queries.ts";
import { pullRequestOf } from "../../draft/pull-request-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import { branchOfTask, type TaskPullRequest } from "../../records/task-pull-request.ts";
import type { Task } from "../../records/task.ts";
import { footingOf } from "./footing.ts";

/** For a task that is `delivered`: whether a lane can now bring the forge more in line with it. */
export function* isDeliveryOwed(draft: Draft, task: Task): Rule<boolean> {
  const footing = task.skip === null && task.handover === null ? yield* footingOf(draft, task) : null;
  if (footing === null) return false;
  const pull = yield* pullRequestOf(draft, task);
  if (pull === undefined) return true;
  if (pull.status.state === "unopened") return !pull.waitsForStack || task.openDependencies === 0;
  if (pull.status.state !== "open") return pull.status.state === "opening";
  return pull.base !== footing.branch || !(yield* isUpToDate(draft, task, pull));
}

/** Whether the open pull request shows the task as it stands, so that what is said there is about that. */
export function* isUpToDate(draft: Draft, task: Task, pull: TaskPullRequest): Rule<boolean> {
  const { work } = yield* attemptOf(draft, task);
  return work?.commit === pull.head && !pull.isAdrift && pull.unanswered.length === 0;
}

/** Whether the task only waits for its open pull request. */
export function* isWaitingAtForge(draft: Draft, task: Task, pull: TaskPullRequest): Rule<boolean> {
  if (task.status.state !== "delivered" || pull.status.state !== "open" || pull.isWithdrawn) return false;
  return (yield* isUpToDate(draft, task, pull)) && !(yield* isDeliveryOwed(draft, task));
}

export function addPullRequest(draft: Draft, task: Task): TaskPullRequest {
  const pull: TaskPullRequest = {
    runId: task.runId,
    task: task.id,
    branch: branchOfTask(task),
    status: { state: "unopened" },
    number: null,
    url: null,
    base: null,
    head: null,
    pushedAt: null,
    acceptedWork: null,
    summary: null,
    heard: [],
    unanswered: [],
    stamp: null,
    readAt: null,
    triedAgainst: null,
    obstacle: null,
    isAdrift: false,
    waitsForStack: false,
    isWithdrawn: false,
  };
  draft.pullRequests.add(pull);
  return pull;
}
