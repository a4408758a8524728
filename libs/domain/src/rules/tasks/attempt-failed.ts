import { Draft } from "../../draft/draft.ts";
import { workOfLane, type TaskAtWork } from "../../draft/owner-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import { traitsOf } from "../../plan/mode.ts";
import { isSetUpFailure, refusesWork, responseTo } from "../../records/failure.ts";
import type { Lane } from "../../records/lane.ts";
import type { Reason } from "../../records/reason.ts";
import type { Run } from "../../records/run.ts";
import type { Task } from "../../records/task.ts";
import { climbLadder } from "../agents/ladder.ts";
import { isInContest, moveEntrant } from "../contest/entrants.ts";
import { setLastFailure } from "../lanes/renew-retries.ts";
import type { Setback } from "../lanes/retry-policy.ts";
import { parkRun } from "../run/halt.ts";
import { parkTask } from "./move-task.ts";
import { sendBack } from "./send-back.ts";
import { changeTask } from "./task-status.ts";

/** What a setback means for a task. One that stays in flight gets its next lane when the decision ends. */
export function* attemptFailed(draft: Draft, lane: Lane, setback: Setback): Rule {
  const work = yield* workOfLane(draft, lane);
  const { code } = setback.failure;
  if (setback.next === "park_run") return yield* parkRun(draft, setback.stops, setback.reason);
  if (refusesWork(code)) return yield* sendBack(draft, work, setback);

  // What is broken outside the task may have been mended on the target since.
  if (isSetUpFailure(code)) draft.attempts.change(work.attempt, { isStale: true });
  else if (responseTo(code) === "attempts" && lane.station === "build" && lane.kind !== "plan")
    climbLadder(draft, work);
  if (setback.next === "give_up") yield* giveUpOnTask(draft, work, lane, setback);
}

function* giveUpOnTask(draft: Draft, work: TaskAtWork, lane: Lane, setback: Setback): Rule {
  const { task, attempt } = work;
  const { code } = setback.failure;
  const isOutOfAttempts = responseTo(code) === "attempts";
  const reason: Reason = { ...setback.reason, remedy: { type: "retry", task: task.id } };
  if (isInContest(work)) return moveEntrant(draft, work, { stage: "stuck", reason });

  if (isOutOfAttempts && lane.kind === "build" && !isSetUpFailure(code) && mayReplan(draft.run, task)) {
    changeTask(draft, task, { replan: { state: "due", gaveUpOn: reason } });
    return yield* setLastFailure(draft, attempt.id, null);
  }
  // When the plan agent fails as well, what a person and the next builder need to know is still why the builder did.
  const cause = isOutOfAttempts && task.replan.state === "due" ? task.replan.gaveUpOn : reason;
  yield* setLastFailure(draft, attempt.id, cause);
  parkTask(draft, task, cause);
}

function mayReplan({ settings }: Run, { spec, replan }: Task): boolean {
  return settings.growth && settings.agents.plan !== undefined && traitsOf(spec).mayGrow && replan.state === "unused";
}
