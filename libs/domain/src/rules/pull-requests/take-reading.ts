import { Draft } from "../../draft/draft.ts";
import { attemptOf, isAtWork, type TaskAtWork } from "../../draft/owner-queries.ts";
import { pullRequestOf } from "../../draft/pull-request-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import { findTasks } from "../../draft/task-queries.ts";
import type { Failure } from "../../records/failure.ts";
import type { PullEnding, Reading } from "../../records/forge-results.ts";
import type { Lane } from "../../records/lane.ts";
import { askedIn, findingOf, type Remark } from "../../records/remark.ts";
import { branchesOfRun, isLive, type TaskPullRequest } from "../../records/task-pull-request.ts";
import { outdateLanesOfTask } from "../lanes/close-lane.ts";
import { renewRetries, setLastFailure } from "../lanes/renew-retries.ts";
import { applyRetryPolicy, type Setback } from "../lanes/retry-policy.ts";
import { sendBack } from "../tasks/send-back.ts";
import { isWaitingAtForge } from "./owed-delivery.ts";
import { takeBranch } from "./take-branch.ts";

/** What a `poll` lane has found. The task may have moved on since the lane was told of it, and then it is read again. */
export function* takeReading(draft: Draft, lane: Lane, reading: Reading): Rule {
  const [task] = yield* findTasks(draft, [reading.task]);
  const pull = task && (yield* pullRequestOf(draft, task));
  if (!task || !pull || !isLive(pull)) return;
  const work = { task, attempt: yield* attemptOf(draft, task) };
  draft.toRevisit.add(task);

  if (reading.ending !== undefined) return yield* takeEnding(draft, work, pull, reading.ending);
  if (reading.isReopened && pull.status.state === "ending")
    draft.pullRequests.change(pull, { status: { state: "open" } });
  const isCurrent = pull.head === reading.knownHead && !(yield* isAtWork(draft, task));
  if (!isCurrent || !(yield* isWaitingAtForge(draft, task, pull))) return;

  if (reading.moved) {
    draft.emit("task.pushed_to", { task: task.id, message: reading.moved.head });
    return takeBranch(draft, work, pull, reading.moved);
  }
  const { isAdrift = false, triedAgainst = pull.triedAgainst, obstacle = pull.obstacle, stamp } = reading;
  draft.pullRequests.change(pull, { isAdrift, triedAgainst, obstacle, ...(stamp && { stamp, readAt: draft.now }) });
  yield* takeVerdicts(draft, lane, work, pull, reading);
}

function* takeEnding(draft: Draft, { task, attempt }: TaskAtWork, pull: TaskPullRequest, ending: PullEnding): Rule {
  // A lane that is opening it again knows better than a reading of the one before.
  if (pull.status.state === "opening" && (!pull.isWithdrawn || (yield* isAtWork(draft, task)))) return;
  if (pull.status.state !== "opening" && ending?.number !== pull.number) return;
  if (ending === null) return draft.pullRequests.change(pull, { status: { state: "unopened" } });

  const { number, url, into, mergedAs, isBaseGone } = ending;
  draft.pullRequests.change(pull, { number, url });
  // Its branch may be deleted now, but the forge keeps its head.
  if (attempt.work?.commit === pull.head)
    draft.attempts.change(attempt, { work: { ...attempt.work, ref: `refs/pull/${number}/head` } });

  const wasOnStack = into.startsWith(branchesOfRun(draft.run.id));
  if (wasOnStack && (mergedAs !== null || isBaseGone)) {
    // Nobody has turned the work down, and the target does not have it yet.
    if (task.status.state === "delivered") yield* outdateLanesOfTask(draft, task);
    return draft.pullRequests.change(pull, {
      status: { state: "unopened" },
      waitsForStack: mergedAs !== null,
      unanswered: [],
    });
  }

  yield* outdateLanesOfTask(draft, task);
  if (mergedAs !== null && into === draft.run.target)
    return draft.pullRequests.change(pull, { status: { state: "merged", commit: mergedAs }, head: ending.head });
  const how =
    mergedAs === null ? "closed without being merged" : `merged into ${into}, and not into ${draft.run.target}`;
  draft.pullRequests.change(pull, { status: { state: "closed", why: `Pull request #${number} was ${how}.` } });
}

/** All that has come back since the last round makes one verdict, and one round. */
function* takeVerdicts(draft: Draft, lane: Lane, work: TaskAtWork, pull: TaskPullRequest, reading: Reading): Rule {
  const isNew = ({ id }: { id: string }): boolean => !pull.heard.includes(id);
  const remarks = (reading.remarks ?? []).filter(isNew);
  const refusals = (reading.refusals ?? []).filter(isNew);
  const failures = [...(remarks.length > 0 ? [requestIn(pull, remarks)] : []), ...refusals.map((each) => each.failure)];
  const [first] = failures;
  if (first === undefined) return;

  const heard = [...pull.heard, ...[...remarks, ...refusals].map(({ id }) => id)];
  draft.pullRequests.change(pull, { heard, unanswered: askedIn(remarks) });
  const message = failures.map((each) => each.message).join(" ");
  const output = failures.flatMap((each) => each.output ?? []).join("\n\n") || undefined;
  const failure: Failure = { ...first, message, output };

  const { attempt } = work;
  const { limits } = draft.run.settings;
  const setback = yield* remarks.length > 0
    ? roundForPerson(draft, work, failure)
    : applyRetryPolicy(draft, { lane, failure, owner: attempt.id, limits });
  yield* sendBack(draft, work, setback);
  // For remarks alone the work stays on its base, so that the reviewers see one more commit and nothing else.
  if (refusals.length === 0) draft.attempts.change(attempt, { isStale: false });
}

function requestIn({ number }: TaskPullRequest, remarks: readonly Remark[]): Failure {
  const people = [...new Set(remarks.map(({ author }) => author))].join(", ");
  const message = `Changes have been asked for on pull request #${number}, by ${people}.`;
  return { code: "review.rejected", message, findings: remarks.map(findingOf) };
}

/** Budgets are there to stop agents from going round in circles. A person who asks for a round renews them. */
function* roundForPerson(draft: Draft, { attempt }: TaskAtWork, failure: Failure): Rule<Setback> {
  const reason = { code: failure.code, message: failure.message, remedy: { type: "wait" } } as const;
  yield* renewRetries(draft, [attempt.id]);
  yield* setLastFailure(draft, attempt.id, reason);
  return { next: "retry", failure, reason };
}
