import assert from "node:assert/strict";
import { isFinished, isGate, isInFlight, type Lane, type Run, type Task } from "@laneway/domain";
import type { World } from "../world/world.ts";
import type { Checker } from "./checker.ts";

// By their names in libs/store's migrations. A decision that broke one could never be committed.

const RUN_CHECKS: Record<string, (run: Run) => boolean> = {
  run_ends_done_or_cancelled: ({ endedAt, state }) => (endedAt !== null) === isFinished(state),
  ended_run_is_still: (run) => run.endedAt === null || (run.lanesRunning === 0 && run.candidate === null),
  parked_run_says_why: ({ state, reason }) => state !== "needs_human" || reason !== null,
};

const TASK_CHECKS: Record<string, (task: Task) => boolean> = {
  done_task_has_an_outcome: ({ outcome, state }) => (outcome !== null) === (state === "done"),
  landed_task_has_a_commit: ({ commit, outcome }) => (commit !== null) === (outcome === "landed"),
  only_accepted_work_lands: ({ state, commit, acceptedWork, work }) =>
    (state !== "landing" && commit === null) || (work !== null && acceptedWork === work),
  task_starts_after_its_dependencies: ({ openDependencies, state }) =>
    openDependencies === 0 || (openDependencies > 0 && !isInFlight(state)),
  parked_task_says_why: ({ state, reason }) => state !== "needs_human" || reason !== null,
};

const LANE_CHECKS: Record<string, (lane: Lane) => boolean> = {
  claimed_lane_has_a_token: ({ state, tokenHash }) =>
    state === "ended" || (tokenHash !== null) === (state === "claimed"),
  ended_lane_has_a_result: ({ result, state }) => (result !== null) === (state === "ended"),
};

// A null key leaves its row out of the index.
const TASK_KEYS: Record<string, (task: Task) => unknown> = {
  tasks_in_order: ({ position }) => position,
  landed_tasks: ({ landingNumber }) => landingNumber,
};

const LANE_KEYS: Record<string, (lane: Lane) => unknown> = {
  lanes_in_order: ({ number }) => number,
  one_lane_per_token: ({ tokenHash }) => tokenHash,
  one_live_lane_per_task: ({ state, task }) => (state === "ended" ? null : task),
  one_gate_lane_per_run: ({ state, kind }) => (state !== "ended" && isGate(kind)) || null,
  one_publish_lane_per_run: ({ state, kind }) => (state !== "ended" && kind === "publish") || null,
};

function check<Row extends { id: string }>(checks: Record<string, (row: Row) => boolean>, changed: Row[]): void {
  for (const [name, holds] of Object.entries(checks)) {
    for (const row of changed) assert(holds(row), `${row.id} breaks ${name}`);
  }
}

function unique<Row extends { id: string }>(keys: Record<string, (row: Row) => unknown>, changed: Row[], all: Row[]) {
  for (const [name, keyOf] of Object.entries(keys)) {
    for (const row of changed) {
      const key = keyOf(row);
      assert(key === null || all.every((other) => other === row || keyOf(other) !== key), `${row.id} breaks ${name}`);
    }
  }
}

export function constraints(world: World): Checker {
  return {
    name: "constraints",
    decided({ run, tasks, lanes }) {
      check(RUN_CHECKS, [run]);
      check(TASK_CHECKS, tasks);
      check(LANE_CHECKS, lanes);
      unique(TASK_KEYS, tasks, world.tasks);
      unique(LANE_KEYS, lanes, [...world.store.lanes.values()]);
    },
  };
}
