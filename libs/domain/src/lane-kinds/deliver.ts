import { Draft } from "../draft/draft.ts";
import { retriesOf, verdictsOn, workOfLane, type TaskAtWork } from "../draft/owner-queries.ts";
import { pullRequestOf } from "../draft/pull-request-queries.ts";
import type { Rule } from "../draft/rule.ts";
import { known } from "../known.ts";
import { laneRef } from "../protocol/lane-names.ts";
import type { DeliverAssignment } from "../protocol/pull-request-assignments.ts";
import type { Lane } from "../records/lane.ts";
import type { TaskPullRequest } from "../records/task-pull-request.ts";
import { reviewOf } from "../records/verdict.ts";
import { footingOf } from "../rules/pull-requests/footing.ts";
import { addPullRequest } from "../rules/pull-requests/owed-delivery.ts";
import { takeBranch } from "../rules/pull-requests/take-branch.ts";
import { attemptFailed } from "../rules/tasks/attempt-failed.ts";
import { finishTask } from "../rules/tasks/finish-task.ts";
import { entryOf } from "./batch-entries.ts";
import type { LaneKindRules } from "./lane-kind.ts";

/** With the longest back-off, this many deferrals ride out a night's outage of the forge. */
export const FORGE_DEFERRALS = 1000;

/** Puts a task's accepted work on its branch, opens or moves its pull request, and replies to what was asked there. */
export const deliverLane: LaneKindRules<"deliver"> = {
  station: "land",
  limits: { deferrals: FORGE_DEFERRALS },

  *onClaim(draft, lane) {
    const { task } = yield* workOfLane(draft, lane);
    const pull = (yield* pullRequestOf(draft, task)) ?? addPullRequest(draft, task);
    const { status } = pull;
    if (status.state === "open") return;
    draft.pullRequests.change(pull, { status: { state: "opening", tries: "tries" in status ? status.tries + 1 : 1 } });
  },

  *assign(draft, lane, basics) {
    const { task, attempt, pull } = yield* deliveryOf(draft, lane);
    const footing = yield* footingOf(draft, task);
    return {
      ...basics,
      kind: "deliver",
      entry: entryOf(draft.run, { task, attempt }, []),
      issue: task.spec.issue ?? null,
      review: reviewOf(yield* verdictsOn(draft, attempt.id), attempt.work?.commit ?? null),
      roundSummary: addedTo(pull.summary, attempt.summary),
      branch: pull.branch,
      knownHead: pull.head,
      // A lane whose task has lost its footing is being stopped, but a repeated claim still has to be answered.
      into: footing?.branch ?? pull.base ?? pull.branch,
      wasInto: pull.base,
      pull: briefOf(pull),
      unanswered: [...pull.unanswered],
    };
  },

  onSuccess: {
    *delivered(draft, lane, { pull: opened, into, branch }) {
      const { pull, ...work } = yield* endDelivery(draft, lane);
      const { task, attempt } = work;
      if (opened.url !== pull.url) draft.emit("task.pull_request", { task: task.id, message: opened.url });
      if (attempt.work && attempt.work.commit !== pull.head)
        draft.pullRequests.change(pull, { acceptedWork: attempt.work.commit, summary: attempt.summary });
      const shown = { ...opened, base: into, unanswered: [], isAdrift: false, waitsForStack: false };
      draft.pullRequests.change(pull, { ...shown, status: { state: "open" }, pushedAt: draft.now });
      takeBranch(draft, work, pull, branch);
      draft.newsworthy.add(task);
    },

    *nothing_to_deliver(draft, lane) {
      const { task, pull } = yield* endDelivery(draft, lane);
      draft.pullRequests.change(pull, { status: { state: "unopened" }, waitsForStack: true, unanswered: [] });
      // Its dependents may need what it stands on, so it is not done before that is.
      if (task.openDependencies === 0) yield* finishTask(draft, task, { outcome: "unchanged", landing: null });
    },

    *found_ended(draft, lane, result) {
      const { pull } = yield* endDelivery(draft, lane);
      draft.pullRequests.change(pull, { ...result.pull, status: { state: "ending" } });
    },

    *diverged(draft, lane, { branch, work: commit, conflicts }) {
      const { pull, ...work } = yield* endDelivery(draft, lane);
      const { attempt } = work;
      takeBranch(draft, work, pull, branch);
      const stackLanes = [...attempt.stackLanes, lane.id];
      draft.attempts.change(attempt, { work: { commit, ref: laneRef(lane.id), conflicts }, stackLanes });
      const message = `A person has pushed to the pull request meanwhile, and that has been merged into the work. Keep their intent, and resolve the conflicts in ${conflicts.join(", ")}.`;
      return { code: "merge.conflict", message };
    },
  },

  onFailure: attemptFailed,
};

function* deliveryOf(draft: Draft, lane: Lane): Rule<TaskAtWork & { pull: TaskPullRequest }> {
  const work = yield* workOfLane(draft, lane);
  return { ...work, pull: known(yield* pullRequestOf(draft, work.task), `the pull request of ${work.task.id}`) };
}

/** The forge has answered, so what its outage has cost is not held against the task's next builder. */
function* endDelivery(draft: Draft, lane: Lane): Rule<TaskAtWork & { pull: TaskPullRequest }> {
  const retries = yield* retriesOf(draft, lane.owner);
  const { deferrals: _deferrals, ...spent } = retries.spent;
  if (retries.lastFailure !== null) draft.retries.change(retries, { spent, lastFailure: null });
  return yield* deliveryOf(draft, lane);
}

function briefOf({ status, number }: TaskPullRequest): DeliverAssignment["pull"] {
  if (status.state === "open") return { state: "open", number: known(number, "the pull request's number") };
  // A person may also have opened the last one again.
  const mayExist = number !== null || ("tries" in status && status.tries > 1);
  return { state: "opening", mayExist, replaces: number };
}

/** The paragraphs of a summary that it did not have before. */
function addedTo(before: string | null, now: string | null): string | null {
  const earlier = new Set(before?.split("\n\n"));
  return (now?.split("\n\n") ?? []).filter((paragraph) => !earlier.has(paragraph)).join("\n\n") || null;
}
