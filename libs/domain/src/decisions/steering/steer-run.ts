import { digestOf } from "../../digest.ts";
import { Draft } from "../../draft/draft.ts";
import { liveLanesOf } from "../../draft/owner-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import { tasksInFlight } from "../../draft/task-queries.ts";
import { isPerTask } from "../../plan/forge-keys.ts";
import { RuleRefusal } from "../../records/reason.ts";
import { parkingReason, runDigest } from "../../records/run.ts";
import { isFinished, isWorking } from "../../records/states.ts";
import { ownersOf } from "../../records/task.ts";
import { Refusal } from "../../refusal.ts";
import { endWaiting, renewRetries } from "../../rules/lanes/renew-retries.ts";
import { requireApproval } from "../../rules/run/approval.ts";
import { stopLanes } from "../../rules/run/halt.ts";
import { enqueue, gateOwners, renewRun } from "../../rules/run/renew-run.ts";
import { costOverrun, laneOverrun } from "../../rules/run/run-budgets.ts";
import { setRunStatus } from "../../rules/run/run-status.ts";
import { addSyncTask, lastSync } from "../../rules/sync/sync-task.ts";
import { advance } from "../advance.ts";
import { carryOn } from "./carry-on.ts";
import { forgiveStreaks } from "./forgive-streaks.ts";
import { requireOpen, wrongState } from "./guards.ts";
import type { ChangeRunRequest } from "./requests.ts";

/** Stops every lane and gives up the run's place. Tasks keep their state, their locks and their work. */
export function* pauseRun(draft: Draft): Rule {
  const { run } = draft;
  requireOpen(run);
  if (run.status.state === "proposed" && run.tally.runningLanes === 0)
    throw wrongState(run, "Nothing is running. Approve the run or cancel it.");
  draft.changeRun({ halt: null });
  setRunStatus(draft, { state: "paused" });
  yield* stopLanes(draft, "everything");
  yield* advance(draft);
}

export function* resumeRun(draft: Draft): Rule {
  const { run } = draft;
  const { state } = run.status;
  requireOpen(run);
  if (run.halt === null && state === "proposed") {
    throw new RuleRefusal("conflict", run.id, {
      code: "run.wrong_state",
      message: `The run ${run.id} is proposed.`,
      remedy: { type: "approve_run", digest: runDigest(run) },
    });
  }
  if (run.halt === null && (state === "queued" || isWorking(state))) return yield* endGateBackOff(draft);

  draft.emit("run.resumed");
  yield* forgiveStreaks(draft);
  const inFlight = yield* tasksInFlight(draft);
  for (const task of inFlight) draft.toRevisit.add(task);
  yield* endWaiting(draft, inFlight.flatMap(ownersOf));
  yield* renewRun(draft);
  if (!isWorking(state)) enqueue(draft);
  yield* advance(draft);
}

/** Whoever resumes a run that is going on has probably mended what its gate waits for, so that tries again at once. */
function* endGateBackOff(draft: Draft): Rule {
  for (const lane of yield* liveLanesOf(draft, yield* gateOwners(draft))) {
    if (lane.state === "startable" && lane.notBefore > draft.now) draft.lanes.change(lane, { notBefore: draft.now });
  }
}

/** The run ends once its lanes have saved their work, and a push that may land something has been answered. */
export function* cancelRun(draft: Draft): Rule {
  const { run } = draft;
  if (run.halt?.into === "cancelled" || run.status.state === "cancelled") return;
  requireOpen(run);
  draft.emit("run.cancelling");
  draft.changeRun({ halt: { into: "cancelled", stops: "everything", reason: null } });
  yield* renewRetries(draft, yield* gateOwners(draft));
  yield* stopLanes(draft, "everything");
  yield* advance(draft);
}

export function* approveRun(draft: Draft, digest: string): Rule {
  const { run } = draft;
  requireOpen(run);
  if (digest !== runDigest(run)) {
    throw new RuleRefusal("conflict", run.id, {
      code: "plan.changed",
      message: "That is not the digest of this run's plan and base commit.",
      remedy: { type: "see_run" },
    });
  }
  if (run.approvedDigest === digest) return;
  if (!run.approvalDue) throw wrongState(run, "It does not need an approval.");
  draft.changeRun({ approvedDigest: digest, approvalDue: false });
  draft.emit("run.approved", { message: digest });
  if (run.status.state === "proposed") {
    yield* renewRun(draft);
    enqueue(draft);
  }
  yield* advance(draft);
}

/** Lanes that are running keep the limits that they started with, but for `cost_usd`. */
export function* changeRun(draft: Draft, change: ChangeRunRequest): Rule {
  const { run } = draft;
  requireOpen(run);
  const isOverrun = (): boolean => (costOverrun(run) ?? laneOverrun(run)) !== null;
  const wasParkedByLimit = change.limits !== undefined && parkingReason(run)?.remedy.type === "raise_limit";
  const { parallel = run.settings.parallel, priority = run.priority, limits } = change;
  const settings = { ...run.settings, parallel, limits: { ...run.settings.limits, ...limits } };
  // Whoever is reading the plan in order to approve it has seen the settings as they were.
  if (run.approvalDue && digestOf(settings) !== digestOf(run.settings)) requireApproval(draft, change);
  draft.changeRun({ priority, settings });
  draft.emit("run.changed", { message: JSON.stringify(change) });
  if (wasParkedByLimit && !isOverrun()) yield* resumeRun(draft);
  else yield* advance(draft);
}

/** Safe to repeat while its task is open. */
export function* syncRun(draft: Draft): Rule {
  const { run } = draft;
  requireOpen(run);
  if (isPerTask(run.settings)) {
    throw new Refusal("conflict", {
      code: "run.wrong_state",
      message: `The run ${run.id} has \`pull_request: per_task\`, so only merges on the forge change ${run.target}.`,
      action: "Merge base into the target yourself. The run's pull requests then follow by themselves.",
    });
  }
  if (run.base === null || run.tally.tasks === 0 || run.duty !== null) {
    throw new Refusal("conflict", {
      code: "run.wrong_state",
      message: `The run ${run.id} has not started, or is being planned or judged as a whole.`,
      action: "Ask again once it is at work on its tasks, or has ended.",
    });
  }
  const last = yield* lastSync(draft);
  if (last && !isFinished(last.status.state)) return;
  draft.emit("run.syncing");
  yield* addSyncTask(draft);
  yield* carryOn(draft);
}
