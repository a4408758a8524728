import { mayBuildOnAccepted } from "../plan/gate.ts";
import { agentsOfLane, heldUntil, type Lane } from "../records/lane.ts";
import type { Reason, Remedy } from "../records/reason.ts";
import { currentTrouble } from "../records/retries.ts";
import type { Run } from "../records/run.ts";
import { isFinished, isInFlight, isWorking } from "../records/states.ts";
import type { TaskPullRequest } from "../records/task-pull-request.ts";
import { isReady, ownersOf, waitsFor, type Task } from "../records/task.ts";
import { explainPullRequest } from "./explain-pull-request.ts";
import { waitingForWorker, type TaskSurroundings } from "./surroundings.ts";

const WAIT: Remedy = { type: "wait" };
const DEPENDENCIES_NAMED = 5;

/** Why a task waits. That is worked out when someone asks, so no decision has to rewrite thousands of waiting tasks. */
export function explainTask(run: Run, task: Task, around: TaskSurroundings, pull?: TaskPullRequest): Reason | null {
  const { status } = task;
  if (isFinished(status.state)) return null;
  if (status.state === "needs_human") return status.reason;
  const isUnderWay = isInFlight(status.state) || status.state === "delivered";
  if (task.openDependencies > 0 && !isUnderWay && !isReady(task)) return explainDependencies(task, around);

  const ownLanes = ownersOf(task).flatMap((owner) => around.liveLanes.get(owner) ?? []);
  const ownLane = ownLanes.find(({ state }) => state === "claimed") ?? ownLanes[0];
  const lane = status.state === "landing" ? gateLaneOf(task, around) : ownLane;
  if (lane) return explainLane(lane, task, around);
  if (!isWorking(run.status.state) || run.halt !== null || !run.prepared)
    return { code: "run.waiting", message: "Waiting for the run to go on.", remedy: { type: "see_run" } };
  if (status.state === "delivered") return explainPullRequest(run, task, pull) ?? explainDependencies(task, around);
  if (status.state === "building" && run.isHeadStale) {
    const message = "Waiting for a fresh look at the target, which follows any landing that is under way.";
    return { code: "run.waiting", message, remedy: WAIT };
  }
  if (isInFlight(status.state) && task.follows.length > 0) {
    const message = `Waiting for the work that it is built on to land: ${task.follows.slice(0, DEPENDENCIES_NAMED).join(", ")}.`;
    return { code: "base.unready", message, remedy: WAIT };
  }
  if (isInFlight(status.state))
    return { code: "scope.held", message: "Waiting for the tasks that were built on it to stop.", remedy: WAIT };
  return explainPlace(run, task, around);
}

/** The lane that has the task in hand, or else the one that it is waiting behind. */
function gateLaneOf({ id }: Task, { gateLanes }: TaskSurroundings): Lane | undefined {
  return gateLanes.find(({ batch, state }) => state === "claimed" && batch.includes(id)) ?? gateLanes[0];
}

function explainDependencies(task: Task, { unfinished, heldBackBy }: TaskSurroundings): Reason {
  const parked = heldBackBy.get(task.id);
  if (parked !== undefined) {
    const message = `It needs ${parked}, which needs a person.`;
    return { code: "dependency.blocked", message, remedy: { type: "retry", task: parked } };
  }
  const open = waitsFor(task).filter((id) => unfinished.has(id));
  const more = open.length > DEPENDENCIES_NAMED ? ` and ${open.length - DEPENDENCIES_NAMED} more` : "";
  const message = `Waiting for ${open.slice(0, DEPENDENCIES_NAMED).join(", ")}${more}.`;
  return { code: "dependency.open", message, remedy: WAIT };
}

function explainLane(lane: Lane, task: Task, { now, retries, holds, shortages }: TaskSurroundings): Reason | null {
  if (lane.state === "claimed") {
    const isLeftOut = task.status.state === "landing" && !lane.batch.includes(task.id);
    return isLeftOut ? { code: "landing.queued", message: "Waiting for the landing ahead of it.", remedy: WAIT } : null;
  }
  const trouble = currentTrouble(retries.get(lane.owner));
  if (trouble && lane.notBefore > now) return trouble;

  const agents = agentsOfLane(lane);
  const until = heldUntil(agents, holds, now);
  if (until === null) return waitingForWorker(lane, shortages);
  const message = `The provider's limit holds ${agents.join(", and its fallback ")}.`;
  return { code: "agent.rate_limited", message, remedy: WAIT, until: until.toISOString() };
}

function explainPlace({ tally, settings }: Run, task: Task, { locks }: TaskSurroundings): Reason {
  const obstacle = locks.obstacleTo(task.footprint, mayBuildOnAccepted(task.spec));
  if (obstacle)
    return { code: "scope.held", message: `Its scope overlaps that of task ${obstacle.holder}.`, remedy: WAIT };
  if (tally.inFlight < settings.parallel)
    return { code: "scope.held", message: "A more urgent task has reserved its scope.", remedy: WAIT };
  return { code: "parallel.full", message: `All ${settings.parallel} places are taken.`, remedy: WAIT };
}
