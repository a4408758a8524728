import { backOff } from "../lanes/back-off.ts";
import { reasonFor, remedyFor, type Failure } from "../lanes/causes.ts";
import type { ResultOf } from "../lanes/results.ts";
import type { Draft } from "../run/draft.ts";
import { closeGate } from "../run/halt.ts";
import type { Lane, Run } from "../run/records.ts";
import type { Rule } from "../run/rule.ts";
import { finishTask } from "../tasks/finish-task.ts";
import { taskFailed } from "../tasks/task-failed.ts";
import { passenger } from "./record-candidate.ts";

function gateSucceeded(draft: Draft, behind = false): void {
  draft.changeRun({ syncing: { ...draft.run.syncing, behind } });
  if (draft.run.gateDeferrals > 0) draft.changeRun({ gateDeferrals: 0, reason: null });
}

export function* targetPrepared(draft: Draft, { base, baseCommit, head, behind }: ResultOf<"prepared">): Rule {
  gateSucceeded(draft, behind);
  draft.changeRun({
    base,
    baseCommit,
    head: head ?? draft.run.head,
    prepared: head !== null || !draft.run.makesChanges,
  });
  draft.emit("run.prepared", { message: baseCommit });
  // Tasks that were in flight when the run last stopped need their lanes again.
  if (draft.run.tally.inFlight > 0) yield* draft.tasksInFlight();
}

export function* targetLanded(draft: Draft, lane: Lane, result: ResultOf<"landed">): Rule {
  // Only what was recorded can have been pushed. Without a candidate, only empty changes can have ended.
  const landings = draft.run.candidate?.landings ?? result.landings.filter(({ commit }) => commit === null);
  gateSucceeded(draft, result.behind);
  draft.changeRun({ head: result.head, candidate: null });
  yield* draft.tasks(lane.batch);

  for (const landing of landings) {
    const task = yield* passenger(draft, lane, landing);
    if (task === null) continue;
    draft.changeRun({ landings: draft.run.landings + 1 });
    draft.changeTask(task, { commit: landing.commit, landingNumber: draft.run.landings });
    yield* finishTask(draft, task, landing.commit === null ? "unchanged" : "landed");
  }
  for (const refused of result.sentBack) {
    const task = yield* passenger(draft, lane, refused);
    if (task !== null) yield* taskFailed(draft, task, lane, refused.failure);
  }
}

/** A candidate is given up only when no push of it can arrive any more. */
function candidateAfter({ candidate }: Run, { code }: Failure): Run["candidate"] {
  if (candidate === null || code === "target.moved" || code === "target.rewritten") return null;
  const refusedOutright = code === "target.refused" || code === "target.checked_out";
  return refusedOutright && !candidate.inDoubt ? null : { ...candidate, inDoubt: true };
}

export function* gateFailed(draft: Draft, lane: Lane, failure: Failure): Rule {
  const { run } = draft;
  // A task whose skip waited for this answer has to be looked at again.
  if (run.candidate) yield* draft.tasks(lane.batch);
  draft.changeRun({ candidate: candidateAfter(run, failure) });

  const remedy = remedyFor(failure.code);
  if (remedy === "start_again") return;
  if (remedy === "park_run" || run.gateDeferrals >= run.settings.limits.deferrals) {
    return yield* closeGate(draft, reasonFor(failure));
  }
  const gateDeferrals = run.gateDeferrals + 1;
  draft.changeRun({ gateDeferrals, reason: reasonFor(failure, backOff(draft.now, gateDeferrals, lane)) });
}
