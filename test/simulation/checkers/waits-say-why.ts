import assert from "node:assert/strict";
import {
  explainRun,
  explainTask,
  heldBackBy,
  isFinished,
  isInFlight,
  isWorking,
  StartRound,
  type TaskSurroundings,
} from "@laneway/domain";
import type { World } from "../world/world.ts";

function surroundings({ now, store, tasks }: World): TaskSurroundings {
  const unfinished = tasks.filter(({ state }) => state !== "done");
  return {
    now,
    lanes: store.lanes,
    holds: [],
    locks: new StartRound(
      tasks.filter(({ state }) => isInFlight(state)),
      0,
    ),
    unfinished: new Set(unfinished.map(({ id }) => id)),
    heldBackBy: heldBackBy(unfinished),
  };
}

/** Whatever no worker is busy with says why it waits, and a run at rest names what really holds it. */
export function requireReasons(world: World): void {
  const { run, tasks, now, liveLanes } = world;
  const around = surroundings(world);
  for (const task of tasks.filter(({ state }) => !isFinished(state))) {
    if (liveLanes.some((lane) => lane.state === "claimed" && [lane.task, ...lane.batch].includes(task.id))) continue;
    const reason = explainTask(run, task, around);
    assert(reason?.message && reason.action, `${task.id} is ${task.state}, and does not say why it waits`);
  }
  if (isFinished(run.state) || run.lanesRunning > 0) return;
  if (isWorking(run.state)) assert(liveLanes.length > 0, "the run is working, but nothing will ever happen");
  if (liveLanes.some(({ task }) => task !== null)) return;

  const gateLane = world.store.lanes.get(run.gateLane ?? run.duty?.lane ?? run.publishing.lane ?? "") ?? null;
  const reason = explainRun(run, { now, gateLane, targetHeldBy: null });
  assert(reason?.message && reason.action, `the run is ${run.state}, and does not say why it waits`);
  if (liveLanes.length > 0) return;
  const expected = ({ proposed: "approval.required", paused: "run.paused" } as Record<string, string>)[run.state];
  assert(reason.code === (expected ?? reason.code), `the run is ${run.state}, but its reason is ${reason.code}`);
  assert(reason.code !== "tasks.parked" || run.tally.parked > 0, "the run waits for a person, but no task does");
}
