import { Draft } from "../../draft/draft.ts";
import { pullRequestOf } from "../../draft/pull-request-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import { findTasks } from "../../draft/task-queries.ts";
import { known } from "../../known.ts";
import { isPerTask } from "../../plan/forge-keys.ts";
import { mayBuildOnAccepted } from "../../plan/gate.ts";
import type { Footing } from "../../records/task-pull-request.ts";
import { landedCommitOf, waitsFor, type Task } from "../../records/task.ts";

/**
 * What the task stands on, in a run that has `pull_request: per_task`. That is the target once all that it depends on
 * is done, and until then the branch of a dependency's open pull request. Null while there is no such branch.
 */
export function* footingOf(draft: Draft, task: Task): Rule<Footing | null> {
  const { target, head } = draft.run;
  if (task.openDependencies > 0) return yield* stackUnder(draft, task);
  return head === null ? null : { branch: target, head };
}

/** The task's footing, if that is a dependency's branch. Null in any run that has a gate. */
export function* stackUnder(draft: Draft, task: Task): Rule<Footing | null> {
  if (!isPerTask(draft.run.settings) || task.openDependencies === 0) return null;
  const leader = mayBuildOnAccepted(task.spec) ? yield* leaderOf(draft, task) : null;
  if (!leader || leader.spec.lands_first) return null;
  const pull = yield* pullRequestOf(draft, leader);
  if (pull?.status.state !== "open" || pull.isWithdrawn) return null;
  return { branch: pull.branch, head: known(pull.head, `the head of ${pull.branch}`) };
}

/** A pull request has one base. So it can be stacked only on a dependency that itself depends on all of the others. */
function* leaderOf(draft: Draft, task: Task): Rule<Task | null> {
  const hasWork = (each: Task): boolean =>
    each.status.state !== "done" || landedCommitOf(each) !== null || each.parts.length > 0;
  const needed = (yield* findTasks(draft, waitsFor(task))).filter(hasWork);
  for (const candidate of needed.filter(({ status }) => status.state !== "done")) {
    const others = needed.filter((each) => each !== candidate);
    if (yield* dependsOnAll(draft, candidate, others)) return candidate;
  }
  return null;
}

function* dependsOnAll(draft: Draft, task: Task, others: readonly Task[]): Rule<boolean> {
  const missing = new Set(others);
  // The loop adds to the set, so that it reaches the dependencies of dependencies.
  const reached = new Set([task]);
  for (const each of reached) {
    missing.delete(each);
    if (missing.size === 0) return true;
    for (const dependency of yield* findTasks(draft, waitsFor(each))) reached.add(dependency);
  }
  return false;
}
