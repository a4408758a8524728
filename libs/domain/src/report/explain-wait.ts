import { isFailureCode, reasonFor } from "../lanes/causes.ts";
import { stationOf } from "../lanes/kinds.ts";
import type { Reason } from "../refusal.ts";
import type { AgentHold, Lane, Run, Task } from "../run/records.ts";
import { runDigest } from "../run/approval.ts";
import type { StartRound } from "../scheduling/start-round.ts";
import { isFinished, isWorking } from "../states.ts";
import { waitsFor } from "../tasks/add-tasks.ts";

/** Why things wait is worked out when someone asks, so no decision has to rewrite thousands of waiting tasks. */
export interface RunSurroundings {
  now: Date;
  /** The gate's lane, or else that of the run's duty, or else the one that publishes. */
  gateLane: Lane | null;
  /** Another run that is working on the same target. */
  targetHeldBy: string | null;
}

export interface TaskSurroundings {
  now: Date;
  lanes: ReadonlyMap<string, Lane>;
  holds: readonly AgentHold[];
  /** A round that holds the locks of the tasks in flight. */
  locks: StartRound;
  unfinished: ReadonlySet<string>;
  /** For each task that a parked one holds back, however indirectly, that parked task. */
  heldBackBy: ReadonlyMap<string, string>;
}

const WAIT = "Nothing: it starts by itself.";

function unclaimed(lane: Lane): Reason {
  const service = stationOf(lane.kind) === "build" ? "lane-worker" : "reviewer";
  return {
    code: "worker.unavailable",
    message: `Waiting for a ${service} with a free slot in pool ${lane.pool}.`,
    action: `If this lasts, start one with: laneway serve ${service}, or raise LANEWAY_SLOTS.`,
    until: lane.expiresAt.toISOString(),
  };
}

export function explainRun(run: Run, { now, gateLane, targetHeldBy }: RunSurroundings): Reason | null {
  if (run.halt?.into === "cancelled") {
    return {
      code: "run.cancelling",
      message: "Its lanes are saving their work.",
      action: "Nothing: it ends by itself.",
    };
  }
  if (run.halt?.reason) return run.halt.reason;
  if (run.state === "paused") {
    return { code: "run.paused", message: "The run is paused.", action: `Continue it with: laneway resume ${run.id}` };
  }
  if (run.state === "proposed" && runDigest(run) !== null) {
    const action = `Read the plan, then: laneway approve ${run.id} --digest ${runDigest(run)}`;
    return { code: "approval.required", message: "The plan waits for a person's approval.", action };
  }
  // Only now: the last failure of a gate lane is not what a paused or proposed run waits for.
  if (run.reason) return run.reason;
  if (run.state === "queued" && targetHeldBy !== null) {
    const action = "Wait for that run, or pause or cancel it.";
    return { code: "target.busy", message: `Run ${targetHeldBy} is working on ${run.target}.`, action };
  }
  if (run.state === "queued") {
    const action = "Wait, raise the run's priority, or raise LANEWAY_MAX_ACTIVE_RUNS.";
    return { code: "run.queued", message: "Waiting for a place among the active runs.", action };
  }
  if (run.publishing.failure && isWorking(run.state)) return run.publishing.failure;
  if (gateLane && gateLane.notBefore > now && run.duty?.lastFailure) return run.duty.lastFailure;
  return gateLane?.state === "startable" ? unclaimed(gateLane) : null;
}

export function explainTask(run: Run, task: Task, around: TaskSurroundings): Reason | null {
  if (isFinished(task.state)) return null;
  if (task.state === "needs_human") return task.reason;
  if (task.openDependencies > 0) return explainDependencies(task, around);

  const laneId = task.state === "landing" ? run.gateLane : task.lane;
  const lane = laneId === null ? undefined : around.lanes.get(laneId);
  if (lane) return explainLane(lane, task.state === "landing" ? run.reason : task.reason, task, around);
  if (!isWorking(run.state) || run.halt !== null || !run.prepared) {
    const message = "Waiting for the run to go on.";
    return { code: "run.waiting", message, action: `See the run's own reason with: laneway status ${run.id}` };
  }
  return explainPlace(run, task, around);
}

function explainDependencies(task: Task, { unfinished, heldBackBy }: TaskSurroundings): Reason {
  const parked = heldBackBy.get(task.id);
  if (parked !== undefined) {
    return {
      code: "dependency.blocked",
      message: `It needs ${parked}, which needs a person.`,
      action: `Retry or skip ${parked}.`,
    };
  }
  const open = waitsFor(task).filter((id) => unfinished.has(id));
  const more = open.length > 5 ? ` and ${open.length - 5} more` : "";
  return { code: "dependency.open", message: `Waiting for ${open.slice(0, 5).join(", ")}${more}.`, action: WAIT };
}

function explainLane(
  lane: Lane,
  lastFailure: Reason | null,
  task: Task,
  { now, holds }: TaskSurroundings,
): Reason | null {
  if (lane.state === "claimed") {
    if (task.state !== "landing" || lane.batch.includes(task.id)) return null;
    return { code: "landing.queued", message: "Waiting for the landing ahead of it.", action: WAIT };
  }
  if (lane.notBefore > now && lastFailure && isFailureCode(lastFailure.code)) return lastFailure;
  const hold = holds.find(({ agent, until }) => agent === lane.agent && until > now);
  if (!hold) return unclaimed(lane);
  return reasonFor({ code: "agent.rate_limited", message: `The provider's limit holds ${hold.agent}.` }, hold.until);
}

function explainPlace(run: Run, task: Task, { locks }: TaskSurroundings): Reason {
  const obstacle = locks.obstacleTo(task.footprint);
  const narrow = "Wait, or give the tasks narrower scopes or a `shared` entry.";
  if (obstacle)
    return { code: "scope.held", message: `Its scope overlaps that of task ${obstacle.holder}.`, action: narrow };
  if (run.tally.inFlight < run.settings.parallel) {
    return { code: "scope.held", message: "A more urgent task has reserved its scope.", action: narrow };
  }
  return {
    code: "parallel.full",
    message: `All ${run.settings.parallel} places are taken.`,
    action: "Wait, or raise `parallel`.",
  };
}
