import { chooseDuty } from "../duties/next-duty.ts";
import { openDutyLane, openGateLane, openTaskLane } from "../lanes/open-lane.ts";
import { stopLane } from "../lanes/stop-lane.ts";
import { isQuotaLeft } from "../lessons/curate.ts";
import { startTasks } from "../scheduling/start-tasks.ts";
import { isFinished, isInFlight, isWorking } from "../states.ts";
import { finishSkips } from "../tasks/finish-task.ts";
import type { Draft } from "./draft.ts";
import { parkRun } from "./halt.ts";
import { isComplete, type Run, type Task } from "./records.ts";
import type { Rule } from "./rule.ts";
import { costOverrun, laneOverrun } from "./run-budgets.ts";
import { attendToPublishing, publishCancellation } from "../publishing/attend.ts";
import { syncIfDue } from "../sync/sync-task.ts";

/** The end of every decision: opens whatever it has unblocked, and sees whether the run has come to rest. */
export function* advance(draft: Draft): Rule {
  const { run } = draft;
  if (isFinished(run.state)) return;
  yield* finishSkips(draft);
  if (run.approvalDue) yield* awaitApproval(draft);
  if (isWorking(run.state)) {
    yield* syncIfDue(draft);
    yield* chooseDuty(draft);
  }
  const mayOpenLanes = isWorking(run.state) && run.prepared && !run.approvalDue;
  // Agents may still be at work in a run that is waiting for an approval, or for its place again.
  if (mayOpenLanes || (run.lanesRunning > 0 && run.state !== "paused")) yield* enforceCost(draft);
  if (mayOpenLanes) {
    if (run.halt === null) yield* startTasks(draft);
    yield* openTaskLanes(draft);
    yield* attendToDuty(draft);
  }
  const gate = gateLaneNeeded(run);
  if (gate) openGateLane(draft, gate);
  attendToPublishing(draft);
  if (run.tally.liveLanes === 0) yield* comeToRest(draft);
}

/** A running lane was given the plan that was approved, so it may finish. One that is claimed now would get the new. */
function* awaitApproval(draft: Draft): Rule {
  const { state, halt } = draft.run;
  if (halt === null && (isWorking(state) || state === "queued")) draft.changeRun({ state: "proposed" });
  for (const lane of yield* draft.liveLanes()) {
    if (lane.state === "startable" && lane.kind !== "prepare" && lane.kind !== "publish") yield* stopLane(draft, lane);
  }
}

/** Landing costs nothing, so a run that has only landing left may finish. */
function* enforceCost(draft: Draft): Rule {
  const { tally, landingQueue, duty } = draft.run;
  const overrun = costOverrun(draft.run);
  if (overrun && (duty !== null || tally.ready + tally.inFlight > landingQueue.length))
    yield* parkRun(draft, "agents", overrun);
}

function needsLane({ halt }: Run, task: Task): boolean {
  if (!isInFlight(task.state) || task.state === "landing" || task.lane !== null) return false;
  return halt === null || (halt.stops === "new_work" && task.state === "reviewing" && task.reason === null);
}

function* openTaskLanes(draft: Draft): Rule {
  for (const task of draft.knownTasks) {
    if (!needsLane(draft.run, task)) continue;
    const overrun = laneOverrun(draft.run);
    if (overrun) return yield* parkRun(draft, "nothing", overrun);
    openTaskLane(draft, task);
  }
}

function* attendToDuty(draft: Draft): Rule {
  const { duty, halt } = draft.run;
  if (duty?.lane !== null || halt !== null) return;
  if (duty.kind === "curate" && !(yield* isQuotaLeft())) return draft.changeRun({ duty: null, curated: true });
  const overrun = laneOverrun(draft.run);
  if (overrun) yield* parkRun(draft, "nothing", overrun);
  else openDutyLane(draft, duty);
}

function gateLaneNeeded(run: Run): "prepare" | "land" | null {
  if (run.gateLane !== null || run.gateClosed) return null;
  // A recorded candidate is past the point of no return, whatever has happened to the run since.
  if (run.candidate !== null) return "land";
  if (run.halt?.stops === "everything") return null;
  if (run.state === "proposed") return run.baseCommit === null ? "prepare" : null;
  if (!isWorking(run.state) || run.approvalDue) return null;
  if (!run.prepared) return "prepare";
  return run.landingQueue.length > 0 ? "land" : null;
}

function* comeToRest(draft: Draft): Rule {
  const { id, state, halt, tally, publishing } = draft.run;
  if (halt?.into === "cancelled") {
    for (const task of yield* draft.everyTask()) {
      if (!isFinished(task.state))
        draft.changeTask(task, { state: "cancelled", reason: null, skip: null, endedAt: draft.now });
    }
    if (publishCancellation(draft)) return;
    draft.changeRun({ state: "cancelled", reason: null, halt: null, endedAt: draft.now });
  } else if (isComplete(draft.run) && isWorking(state) && publishing.failure === null) {
    draft.changeRun({ state: "done", reason: null, halt: null, duty: null, endedAt: draft.now });
  } else if (halt) {
    draft.changeRun({ state: halt.into, reason: halt.reason, halt: null });
  } else if (isWorking(state)) {
    const message = tally.parked === 1 ? "1 task needs a person." : `${tally.parked} tasks need a person.`;
    const action = `See why with: laneway status ${id}. Then retry, approve or skip each.`;
    draft.changeRun({ state: "needs_human", reason: publishing.failure ?? { code: "tasks.parked", message, action } });
  }
}
