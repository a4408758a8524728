import assert from "node:assert/strict";
import {
  explainRun,
  explainTask,
  heldBackBy,
  isFailure,
  isFinished,
  isWorking,
  remedyFor,
  StartRound,
  isInFlight,
  type Lane,
  type TaskSurroundings,
} from "@laneway/domain";
import type { World } from "../world/world.ts";
import type { Checker } from "./checker.ts";

/** The failures that a lane's result holds, each with the task that it is laid to. */
function failuresOf({ task, result }: Lane) {
  if (result?.code === "landed") return result.sentBack.map((refused) => ({ ...refused.failure, task: refused.task }));
  return result && isFailure(result) ? [{ ...result, task }] : [];
}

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

/** Promise 6: every retry and every wait has a bound, and whatever waits says why and what a person can do. */
export function everythingIsBounded(world: World): Checker {
  /** By task, or null for the gate: the failures since a person last renewed its budgets. */
  const spent = new Map<string | null, Map<string, number>>();

  const countRetries = (lane: Lane) => {
    const { limits } = world.run.settings;
    if (lane.task === null && !isFailure(lane.result!)) spent.delete(null);
    for (const { task, code } of failuresOf(lane)) {
      const remedy = remedyFor(code);
      if (!(remedy in limits)) continue;
      const budget = remedy === "attempts" ? `${lane.kind} attempts` : remedy;
      const counts = spent.get(task) ?? new Map<string, number>();
      const count = (counts.get(budget) ?? 0) + 1;
      spent.set(task, counts.set(budget, count));
      const most = limits[remedy as "attempts"] + (remedy === "attempts" ? 0 : 1);
      assert(count <= most, `${task ?? "the gate"} has spent ${count} ${budget}`);
    }
  };

  const requireReasons = () => {
    const { run, tasks, now, liveLanes } = world;
    const around = surroundings(world);
    for (const task of tasks.filter(({ state }) => !isFinished(state))) {
      if (liveLanes.some((lane) => lane.state === "claimed" && [lane.task, ...lane.batch].includes(task.id))) continue;
      const reason = explainTask(run, task, around);
      assert(reason?.message && reason.action, `${task.id} is ${task.state}, and does not say why it waits`);
    }
    if (isFinished(run.state) || run.lanesRunning > 0) return;
    if (isWorking(run.state)) return assert(liveLanes.length > 0, "the run is working, but nothing will ever happen");
    const gateLane = world.store.lanes.get(run.gateLane ?? "") ?? null;
    const reason = explainRun(run, { now, gateLane, targetHeldBy: null });
    assert(reason?.message && reason.action, `the run is ${run.state}, and does not say why it waits`);
    assert(reason.code !== "tasks.parked" || run.tally.parked > 0, "the run waits for a person, but no task does");
  };

  return {
    name: "everything-is-bounded",
    decided({ lanes, events }) {
      for (const lane of lanes.filter(({ state }) => state === "ended")) countRetries(lane);
      for (const { actor, type, task } of events) {
        if (actor !== "person") continue;
        spent.delete(null);
        if (type === "task.pending") spent.delete(task);
      }
      if (events.length > 0) requireReasons();
    },
    ended: () => assert(isFinished(world.run.state), `the run has not settled: it is ${world.run.state}`),
  };
}
