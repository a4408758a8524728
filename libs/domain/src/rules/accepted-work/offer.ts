import { Draft } from "../../draft/draft.ts";
import { attemptOf, isAtWork, liveLanesOf } from "../../draft/owner-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import { findTasks } from "../../draft/task-queries.ts";
import { mayBeBuiltOn } from "../../plan/gate.ts";
import { FOLLOWS_ACCEPTED } from "../../protocol/capabilities.ts";
import { isFinished, isInFlight } from "../../records/states.ts";
import { landingNumberOf, type Task } from "../../records/task.ts";
import { outdateLanesOfTask } from "../lanes/close-lane.ts";
import { returnToPending } from "../tasks/move-task.ts";
import { changeTask } from "../tasks/task-status.ts";
import { standsOnAcceptedWork } from "./follow.ts";

// A task is offered for as long as it waits to land. Its dependents, and the next holders of its scope, start on it.

/** Offers the tasks that have just been accepted. True if there were any. */
export function* offerAcceptedTasks(draft: Draft): Rule<boolean> {
  if (!draft.run.speculates) return false;
  const accepted = [...draft.toRevisit].filter(
    ({ status, spec, isOffered }) => status.state === "landing" && !isOffered && mayBeBuiltOn(spec, draft.run.settings),
  );
  for (const task of accepted) {
    changeTask(draft, task, { followers: [] });
    yield* setOffered(draft, task, true);
  }
  return accepted.length > 0;
}

/** Ends the offers of the tasks that no longer wait to land, with all that this means for their followers. */
export function* endOffers(draft: Draft): Rule {
  for (const task of draft.toRevisit) {
    if (task.isStopping) yield* finishStopping(draft, task);
    if (task.isOffered && task.status.state !== "landing") yield* endOffer(draft, task);
  }
}

/** A task that has been taken back holds its scope again, but not before its followers' lanes have let go of it. */
export function* waitsForFollowers(draft: Draft, task: Task): Rule<boolean> {
  return (yield* followersOf(draft, task)).some(({ isStopping }) => isStopping);
}

function* setOffered(draft: Draft, task: Task, isOffered: boolean): Rule {
  changeTask(draft, task, { isOffered });
  for (const dependent of yield* findTasks(draft, task.dependents)) {
    if (isFinished(dependent.status.state)) continue;
    changeTask(draft, dependent, { offeredDependencies: dependent.offeredDependencies + (isOffered ? 1 : -1) });
  }
}

function* followersOf(draft: Draft, { id, followers }: Task): Rule<Task[]> {
  const tasks = yield* findTasks(draft, followers);
  return tasks.filter(({ status, follows }) => isInFlight(status.state) && follows.includes(id));
}

function* endOffer(draft: Draft, task: Task): Rule {
  yield* setOffered(draft, task, false);
  const hasLanded = landingNumberOf(task) !== null;
  for (const follower of yield* followersOf(draft, task))
    yield* hasLanded ? stopFollowing(draft, follower, task) : stopFollower(draft, follower);
}

function* stopFollowing(draft: Draft, follower: Task, landed: Task): Rule {
  changeTask(draft, follower, { follows: follower.follows.filter((id) => id !== landed.id) });
  if (follower.follows.length === 0) draft.toRevisit.add(follower);
  const attempt = yield* attemptOf(draft, follower);
  if (standsOnAcceptedWork({ task: follower, attempt })) return;
  // Its builder can now start on the target itself, which any worker can do.
  for (const lane of yield* liveLanesOf(draft, [attempt.id])) {
    if (lane.state !== "startable" || !lane.needs.includes(FOLLOWS_ACCEPTED)) continue;
    draft.lanes.change(lane, { needs: lane.needs.filter((need) => need !== FOLLOWS_ACCEPTED) });
  }
}

/** It keeps its work, and spends no budget. */
export function* stopFollower(draft: Draft, follower: Task): Rule {
  // It may have been stopped along with another follower.
  if (!isInFlight(follower.status.state)) return;
  changeTask(draft, follower, { isStopping: true });
  yield* outdateLanesOfTask(draft, follower);
  yield* finishStopping(draft, follower);
  if (follower.isOffered) yield* endOffer(draft, follower);
}

function* finishStopping(draft: Draft, task: Task): Rule {
  const attempt = yield* attemptOf(draft, task);
  if (yield* isAtWork(draft, task)) return;
  changeTask(draft, task, { isStopping: false });
  // A skip may have ended it instead.
  if (isInFlight(task.status.state)) yield* returnToPending(draft, { task, attempt });
  for (const leader of yield* findTasks(draft, task.follows)) draft.toRevisit.add(leader);
}
