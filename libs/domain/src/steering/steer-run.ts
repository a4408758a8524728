import { Refusal } from "../refusal.ts";
import { advance } from "../run/advance.ts";
import { runDigest } from "../run/approval.ts";
import type { Draft } from "../run/draft.ts";
import { stopLanes } from "../run/halt.ts";
import type { Rule } from "../run/rule.ts";
import { costOverrun, laneOverrun } from "../run/run-budgets.ts";
import { enqueue, renewRun } from "../run/run-queue.ts";
import { isFinished, isWorking } from "../states.ts";
import { addSyncTask, lastSync } from "../sync/sync-task.ts";
import { requireOpen, wrongState } from "./guards.ts";
import type { ChangeRunRequest } from "./requests.ts";
import { carryOn, revive } from "./steer-task.ts";

/** Stops every lane and gives up the run's place. Tasks keep their state, their locks and their work. */
export function* pauseRun(draft: Draft): Rule {
  const { run } = draft;
  requireOpen(run);
  if (run.state === "proposed" && run.lanesRunning === 0)
    throw wrongState(run, "Nothing is running. Approve the run or cancel it.");
  draft.changeRun({ state: "paused", reason: null, halt: null });
  yield* stopLanes(draft, "everything");
  yield* advance(draft);
}

export function* resumeRun(draft: Draft): Rule {
  const { run } = draft;
  requireOpen(run);
  if (run.state === "proposed" && run.halt === null)
    throw wrongState(run, `Approve it with: laneway approve ${run.id}`);
  if (run.halt === null && (run.state === "queued" || isWorking(run.state))) return;

  draft.emit("run.resumed");
  yield* forgiveStreaks(draft);
  for (const task of yield* draft.tasksInFlight()) draft.changeTask(task, { limitedSince: null });
  if (isWorking(run.state)) renewRun(draft);
  else enqueue(draft);
  yield* advance(draft);
}

/** Tasks that were parked by what opened the breaker were not at fault, so closing it gives them a fresh start. */
function* forgiveStreaks(draft: Draft): Rule {
  const { halt, reason, streaks } = draft.run;
  if ((halt?.reason ?? reason)?.code !== "breaker.open") return;
  for (const { code, failures } of Object.values(streaks)) {
    for (const task of yield* draft.tasks(failures.map((failure) => failure.task))) {
      if (task.state === "needs_human" && task.reason?.code === code) revive(draft, task);
    }
  }
}

/** The run ends once its lanes have saved their work, and a push that may land something has been answered. */
export function* cancelRun(draft: Draft): Rule {
  const { run } = draft;
  if (run.halt?.into === "cancelled" || run.state === "cancelled") return;
  requireOpen(run);
  draft.emit("run.cancelling");
  draft.changeRun({
    halt: { into: "cancelled", stops: "everything", reason: null },
    // A parked run stays parked, and so keeps its reason, until a push that is in doubt has been answered.
    reason: run.state === "needs_human" ? run.reason : null,
    gateClosed: false,
    gateDeferrals: 0,
  });
  yield* stopLanes(draft, "everything");
  yield* advance(draft);
}

export function* approveRun(draft: Draft, digest: string): Rule {
  const { run } = draft;
  requireOpen(run);
  if (digest !== runDigest(run)) {
    throw new Refusal("conflict", {
      code: "plan.changed",
      message: "That is not the digest of this run's plan and base commit.",
      action: `Look at the run again with: laneway status ${run.id}, and approve the digest that it shows.`,
    });
  }
  if (run.approvedDigest === digest) return;
  if (!run.approvalDue) throw wrongState(run, "It does not need an approval.");
  draft.changeRun({ approvedDigest: digest, approvalDue: false });
  draft.emit("run.approved", { message: digest });
  if (run.state === "proposed") enqueue(draft);
  yield* advance(draft);
}

/** Lanes that are running keep the limits that they started with, but for `cost_usd`. */
export function* changeRun(draft: Draft, change: ChangeRunRequest): Rule {
  const { run } = draft;
  requireOpen(run);
  const isOverrun = (): boolean => (costOverrun(run) ?? laneOverrun(run)) !== null;
  const wasOverrun = isOverrun() && (run.halt?.reason ?? run.reason)?.code === "budget.exhausted";
  const { parallel = run.settings.parallel, priority = run.priority, limits } = change;
  draft.changeRun({ priority, settings: { ...run.settings, parallel, limits: { ...run.settings.limits, ...limits } } });
  draft.emit("run.changed", { message: JSON.stringify(change) });
  yield* wasOverrun && !isOverrun() ? resumeRun(draft) : advance(draft);
}

/** Safe to repeat while its task is open. */
export function* syncRun(draft: Draft): Rule {
  const { run } = draft;
  requireOpen(run);
  if (run.base === null || run.tally.tasks === 0 || run.duty !== null) {
    throw new Refusal("conflict", {
      code: "run.wrong_state",
      message: `The run ${run.id} has not started, or is being planned or judged as a whole.`,
      action: "Ask again once it is at work on its tasks, or has ended.",
    });
  }
  const last = yield* lastSync(draft);
  if (last && !isFinished(last.state)) return;
  draft.emit("run.syncing");
  yield* addSyncTask(draft);
  yield* carryOn(draft);
}
