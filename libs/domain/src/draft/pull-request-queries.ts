import { isPerTask } from "../plan/forge-keys.ts";
import { isLive, type TaskPullRequest } from "../records/task-pull-request.ts";
import type { Task } from "../records/task.ts";
import { Draft } from "./draft.ts";
import { read, type Rule } from "./rule.ts";

// These ask the store nothing unless the run has `pull_request: per_task`.

/** By the task's id, for those of the tasks that have ever been accepted. */
export function* pullRequestsOf(draft: Draft, tasks: readonly Task[]): Rule<Map<string, TaskPullRequest>> {
  if (!isPerTask(draft.run.settings)) return new Map();
  const started = tasks.filter(({ attempt }) => attempt !== null).map(({ id }) => id);
  const missing = started.filter((id) => !draft.pullRequests.get(id) && draft.pullRequests.isFirstAsking(`of ${id}`));
  if (missing.length > 0) draft.pullRequests.adopt(yield* read((source) => source.pullRequests(missing)));
  return new Map(started.flatMap((id) => draft.pullRequests.get(id) ?? []).map((pull) => [pull.task, pull]));
}

export function* pullRequestOf(draft: Draft, task: Task): Rule<TaskPullRequest | undefined> {
  return (yield* pullRequestsOf(draft, [task])).get(task.id);
}

/** Those that the forge has open, or may have, in the order of their branches' names. */
export function* livePullRequests(draft: Draft): Rule<TaskPullRequest[]> {
  if (!isPerTask(draft.run.settings)) return [];
  if (draft.pullRequests.isFirstAsking("live"))
    draft.pullRequests.adopt(yield* read((source) => source.livePullRequests()));
  return draft.pullRequests.where(isLive).toSorted((a, b) => (a.branch < b.branch ? -1 : 1));
}

/** In the plan's order. */
export function* deliveredTasks(draft: Draft): Rule<Task[]> {
  if (!isPerTask(draft.run.settings)) return [];
  draft.tasks.adopt(yield* read((source) => source.deliveredTasks()));
  return draft.tasks.where(({ status }) => status.state === "delivered").toSorted((a, b) => a.position - b.position);
}
