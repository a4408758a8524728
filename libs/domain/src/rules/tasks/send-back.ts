import { digestOf } from "../../digest.ts";
import { Draft } from "../../draft/draft.ts";
import { verdictsOn, type TaskAtWork } from "../../draft/owner-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import { footprintOfTask } from "../../plan/footprint.ts";
import type { Attempt } from "../../records/attempt.ts";
import type { Failure } from "../../records/failure.ts";
import type { Reason } from "../../records/reason.ts";
import type { Task } from "../../records/task.ts";
import { refusalsIn, type Refused } from "../../records/verdict.ts";
import { climbLadder } from "../agents/ladder.ts";
import { isInContest, moveEntrant } from "../contest/entrants.ts";
import type { Setback } from "../lanes/retry-policy.ts";
import { isDeadlocked, reasonOfDispute } from "../review/dispute.ts";
import { recordRefusal, workOf } from "../verdicts.ts";
import { enterStage, parkTask, returnToPending, stageOf } from "./move-task.ts";
import { changeTask } from "./task-status.ts";

/** A judge has refused the work. It goes back to its builder, or to a person when that would get nowhere. */
export function* sendBack(draft: Draft, work: TaskAtWork, setback: Setback): Rule {
  const { task, attempt } = work;
  const { failure, reason } = setback;
  const earlier = refusalsIn(yield* verdictsOn(draft, attempt.id));
  const isAtForge = task.status.state === "delivered";
  recordRefusal(draft, workOf(attempt), failure, isAtForge ? "forge" : undefined);
  const hasClimbed = failure.code !== "merge.conflict" && climbLadder(draft, work);
  const forPerson = whyForPerson(work, setback, { earlier, hasClimbed });
  if (failure.code === "review.rejected") draft.attempts.change(attempt, { rebuttals: [] });

  // What the target has refused, or what is broken outside the task, is mended on the target's newest head.
  if (stageOf(task) === "landing" || failure.systemic) draft.attempts.change(attempt, { isStale: true });
  if (isInContest(work)) {
    if (forPerson === null) draft.attempts.change(attempt, { round: attempt.round + 1 });
    return moveEntrant(draft, work, forPerson ? { stage: "stuck", reason: forPerson } : { stage: "set_aside" });
  }

  const mustRelock = failure.code === "merge.conflict" && takeSharedFilesToItself(draft, task);
  if (forPerson) return parkTask(draft, task, forPerson, "building");
  draft.attempts.change(attempt, { round: attempt.round + 1 });
  if (mustRelock || isAtForge) yield* returnToPending(draft, work, "building");
  else enterStage(draft, task, "building", reason);
}

/** Null when a builder is to have another round. */
function whyForPerson(
  { task, attempt }: TaskAtWork,
  { failure, reason, next }: Setback,
  { earlier, hasClimbed }: { earlier: readonly Refused[]; hasClimbed: boolean },
): Reason | null {
  // No agent rewrites a person's work unasked, except to resolve a conflict with what has landed since.
  const isConflictAtGate = failure.code === "merge.conflict" && stageOf(task) === "landing";
  const isAskedFor = failure.code === "review.rejected" && task.status.state === "delivered";
  if (attempt.author?.type === "person" && !isConflictAtGate && !isAskedFor)
    return { ...reason, remedy: { type: "hand_in", task: task.id } };

  const isOutOfRounds = next !== "retry";
  const dispute = reasonOfDispute(task.id, failure);
  if (dispute) return isOutOfRounds || isDeadlocked(earlier, failure) ? dispute : null;

  const last = earlier.at(-1);
  // The next agent of a ladder may well see what this one has not.
  const isRepeat = !hasClimbed && last !== undefined && repeats(last, attempt, failure);
  if (!isOutOfRounds && !isRepeat) return null;
  const message = isRepeat ? `${failure.message} The builder then changed nothing.` : failure.message;
  return { ...reason, message, remedy: { type: "retry", task: task.id } };
}

function repeats(earlier: Refused, attempt: Attempt, failure: Failure): boolean {
  // Files that are refused in these ways are kept out of the commit, so it says nothing of what the builder did to them.
  if (failure.code === "change.undeliverable" || failure.code === "change.secret") return false;
  return earlier.commit === workOf(attempt).commit && essenceOf(earlier.failure) === essenceOf(failure);
}

/** Output holds times and paths that differ from run to run, and a message may quote some below its first line. */
function essenceOf({ code, message, findings }: Failure): string {
  const [firstLine] = message.split("\n");
  return digestOf({ code, firstLine, findings });
}

/** A task that has lost a conflict keeps others off its shared files, so it cannot lose for ever. False if it did already. */
function takeSharedFilesToItself(draft: Draft, task: Task): boolean {
  if (task.footprint.shares.length === 0 || task.footprint.exclusive) return false;
  changeTask(draft, task, { footprint: footprintOfTask(task.spec, draft.run.settings, true) });
  return true;
}
