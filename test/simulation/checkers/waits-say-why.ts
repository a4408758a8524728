import assert from "node:assert/strict";
import { actionFor } from "@laneway/api";
import {
  byOwner,
  explainRun,
  explainTask,
  gateLanesAmong,
  heldBackBy,
  isFinished,
  isInFlight,
  isWorking,
  StartRound,
  type TaskSurroundings,
} from "@laneway/domain";
import type { World } from "../world/world.ts";

function surroundings({ now, store, tasks, liveLanes }: World): TaskSurroundings {
  const unfinished = tasks.filter(({ status }) => status.state !== "done");
  const inFlight = tasks.filter(({ status }) => isInFlight(status.state));
  return {
    now,
    liveLanes: byOwner(liveLanes),
    gateLanes: gateLanesAmong(liveLanes),
    retries: store.retries,
    shortages: [],
    holds: [],
    locks: new StartRound(inFlight, 0),
    unfinished: new Set(unfinished.map(({ id }) => id)),
    heldBackBy: heldBackBy(unfinished.map(({ id, status, dependents }) => ({ id, state: status.state, dependents }))),
  };
}

/** Whatever no worker is busy with says why it waits, and a run at rest names what really holds it. */
export function requireReasons(world: World): void {
  const { run, tasks, liveLanes } = world;
  const { state } = run.status;
  const around = surroundings(world);
  const isGoing = isWorking(state) && run.halt === null && run.prepared;
  for (const task of tasks.filter(({ status }) => !isFinished(status.state))) {
    const what = `${task.id} is ${task.status.state}`;
    const isHeadAwaited = run.isHeadStale && around.gateLanes.length > 0;
    const needsBuilder = task.status.state === "building" && !isHeadAwaited;
    const isScopeAwaited = tasks.some(({ isStopping, follows }) => isStopping && follows.includes(task.id));
    const isBaseAwaited =
      task.follows.length > 0 && world.store.retries.get(task.attempt!)?.lastFailure?.code === "base.unready";
    const needsLane =
      isGoing && !isScopeAwaited && !isBaseAwaited && (needsBuilder || task.status.state === "reviewing");
    const hasLane = liveLanes.some((lane) => lane.task === task.id);
    assert(!needsLane || hasLane, `${what}, but no rule has asked for its next lane`);
    assert(!isGoing || task.status.state !== "landing" || around.gateLanes.length > 0, `${what}, but the gate is idle`);
    if (liveLanes.some((lane) => lane.state === "claimed" && [lane.task, ...lane.batch].includes(task.id))) continue;
    const reason = explainTask(run, task, around, world.store.pullRequests.get(task.id));
    assert(reason?.message && actionFor(run.id, reason), `${what}, and does not say why it waits`);
  }
  if (isFinished(state) || run.tally.runningLanes > 0) return;
  if (isWorking(state)) assert(liveLanes.length > 0, "the run is working, but nothing will ever happen");
  if (liveLanes.some(({ task }) => task !== null)) return;

  const reason = explainRun(run, { ...around, targetHeldBy: null });
  assert(reason?.message && actionFor(run.id, reason), `the run is ${state}, and does not say why it waits`);
  if (liveLanes.length > 0) return;
  const expected = ({ proposed: "approval.required", paused: "run.paused" } as Record<string, string>)[state];
  assert(reason.code === (expected ?? reason.code), `the run is ${state}, but its reason is ${reason.code}`);
  assert(reason.code !== "tasks.parked" || run.tally.parked > 0, "the run waits for a person, but no task does");
}
