import type { Reason, Remedy } from "../records/reason.ts";
import { currentTrouble } from "../records/retries.ts";
import { runDigest, type Run } from "../records/run.ts";
import { gateLanesAmong, waitingForWorker, type RunSurroundings } from "./surroundings.ts";

/** Why a run waits. That is worked out when someone asks, from the facts as they stand. */
export function explainRun(run: Run, around: RunSurroundings): Reason | null {
  const { status, halt } = run;
  if (halt?.into === "cancelled")
    return { code: "run.cancelling", message: "Its lanes are saving their work.", remedy: { type: "wait" } };
  if (halt) return halt.reason;

  switch (status.state) {
    case "done":
    case "cancelled":
    case "watching":
      return null;
    case "needs_human":
      return status.reason;
    case "paused":
      return { code: "run.paused", message: "The run is paused.", remedy: { type: "resume" } };
    case "proposed":
      return explainApproval(run) ?? explainOwnLanes(run, around);
    case "queued":
      return explainQueue(run, around);
    case "active":
    case "reviewing":
      return explainOwnLanes(run, around);
  }
}

/** Null until the run has its base, since there is nothing to approve before that. */
function explainApproval(run: Run): Reason | null {
  const digest = runDigest(run);
  if (digest === null) return null;
  const message = "The plan waits for a person's approval.";
  return { code: "approval.required", message, remedy: { type: "approve_run", digest } };
}

function explainQueue({ target }: Run, { targetHeldBy }: RunSurroundings): Reason {
  const remedy: Remedy = { type: "wait" };
  if (targetHeldBy === null)
    return { code: "run.queued", message: "Waiting for a place among the active runs.", remedy };
  return { code: "target.busy", message: `Run ${targetHeldBy} is working on ${target}.`, remedy };
}

/** What holds up the lanes that belong to no task: the gate's, the duty's and the forge's. */
function explainOwnLanes({ duty, tally }: Run, { now, liveLanes, retries, shortages }: RunSurroundings): Reason | null {
  const [gateLane] = gateLanesAmong(liveLanes.values());
  const dutyLane = duty === null ? undefined : liveLanes.get(`run:${duty}`);
  const isDutyBackingOff = dutyLane !== undefined && dutyLane.notBefore > now;

  const troubled = [
    gateLane?.owner,
    "run:poll" as const,
    "delivery" as const,
    isDutyBackingOff ? dutyLane.owner : undefined,
  ];
  for (const owner of troubled) {
    const trouble = owner && currentTrouble(retries.get(owner));
    // A lane finds a checked-out target at once, so one that is at work has most likely found it free.
    const isMended = trouble && trouble.code === "target.checked_out" && gateLane?.state === "claimed";
    if (trouble && !isMended) return trouble;
  }
  const lane = gateLane ?? dutyLane ?? liveLanes.get("delivery");
  if (lane?.state === "startable") return waitingForWorker(lane, shortages);
  return tally.liveLanes === 1 && liveLanes.has("run:poll") ? explainPolling(tally.parked) : null;
}

/** Such a run does not come to rest while it has a pull request to follow, so this is where it asks for a person. */
function explainPolling(parked: number): Reason {
  const remedy: Remedy = { type: "see_run" };
  if (parked === 0)
    return { code: "pull_request.open", message: "Waiting for its pull requests to be merged.", remedy };
  const tasks = parked === 1 ? "1 task needs" : `${parked} tasks need`;
  return { code: "tasks.parked", message: `${tasks} a person, while other pull requests are followed.`, remedy };
}
