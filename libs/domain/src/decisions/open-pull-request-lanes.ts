import { Draft } from "../draft/draft.ts";
import { attemptOf, liveLanesOf, retriesOf } from "../draft/owner-queries.ts";
import { livePullRequests } from "../draft/pull-request-queries.ts";
import type { Rule } from "../draft/rule.ts";
import { findTask } from "../draft/task-queries.ts";
import { isPerTask } from "../plan/forge-keys.ts";
import type { Run } from "../records/run.ts";
import { isWorking } from "../records/states.ts";
import type { TaskPullRequest } from "../records/task-pull-request.ts";
import { ownersOf, type Task } from "../records/task.ts";
import { outdateLaneOf, stopLane } from "../rules/lanes/close-lane.ts";
import { isDeliveryOwed } from "../rules/pull-requests/owed-delivery.ts";
import { openLane } from "./open-lane.ts";

/** They share their slots with what the forge is told of issues. A poll goes first, since it soon gives its slot back. */
const POLL_PRIORITY = 0;
const DELIVER_PRIORITY = 1;

/** The lanes that take the place of the gate's in a run that has `pull_request: per_task`. */
export function* openPullRequestLanes(draft: Draft): Rule {
  if (!isPerTask(draft.run.settings)) return;
  for (const task of draft.toRevisit) if (task.status.state === "delivered") yield* settleDeliverLane(draft, task);
  yield* settlePollLane(draft);
}

/** For a webhook. A new `poll` lane begins by looking for what has changed. */
export function* hurryPoll(draft: Draft): Rule {
  for (const lane of yield* liveLanesOf(draft, ["run:poll"]))
    if (lane.state === "claimed") yield* stopLane(draft, lane);
}

function isUnderWay({ status, prepared, approvalDue, halt }: Run): boolean {
  return isWorking(status.state) && prepared && !approvalDue && halt?.stops !== "everything";
}

function* settleDeliverLane(draft: Draft, task: Task): Rule {
  const isOwed = yield* isDeliveryOwed(draft, task);
  const [lane] = yield* liveLanesOf(draft, ownersOf(task));
  if (lane?.state === "startable" && !isOwed) return yield* stopLane(draft, lane);
  if (lane || !isOwed || !isUnderWay(draft.run)) return;

  const { id: owner, round } = yield* attemptOf(draft, task);
  // A run that is to be parked still tries once to deliver what has been accepted.
  if (draft.run.halt !== null && (yield* retriesOf(draft, owner)).lastFailure !== null) return;
  yield* openLane(draft, { kind: "deliver", owner, task: task.id, round, priority: DELIVER_PRIORITY });
}

function* settlePollLane(draft: Draft): Rule {
  const { run } = draft;
  // A `prepare` lane looks at the target too, and its answer could be the older one.
  if (!run.prepared || run.isHeadStale) return yield* outdateLaneOf(draft, "run:poll");

  const [lane] = yield* liveLanesOf(draft, ["run:poll"]);
  const mayPoll = isUnderWay(run) && run.halt === null;
  if (lane && mayPoll && !(yield* hasNewsForPoll(draft))) return;
  const isNeeded = mayPoll && (yield* isAnyAwaited(draft, yield* livePullRequests(draft)));
  // A lane is told of the pull requests at its claim, so only one that has been claimed is out of date.
  if (lane && (!isNeeded || lane.state === "claimed")) yield* stopLane(draft, lane);
  if (!lane && isNeeded) yield* openLane(draft, { kind: "poll", owner: "run:poll", priority: POLL_PRIORITY });
}

function* hasNewsForPoll(draft: Draft): Rule<boolean> {
  if (draft.pullRequests.changed.some(({ status, isWithdrawn }) => status.state !== "opening" || isWithdrawn))
    return true;
  if (draft.newsworthy.size === 0) return false;
  const live = new Set((yield* livePullRequests(draft)).map(({ task }) => task));
  return [...draft.newsworthy].some(({ id }) => live.has(id));
}

/** A run whose open pull requests all belong to parked tasks needs a person, and has to come to rest to say so. */
function* isAnyAwaited(draft: Draft, pulls: readonly TaskPullRequest[]): Rule<boolean> {
  for (const { task, status, isWithdrawn } of pulls) {
    if (isWithdrawn) return true;
    if (status.state !== "opening" && (yield* findTask(draft, task)).status.state !== "needs_human") return true;
  }
  return false;
}
