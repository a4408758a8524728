import assert from "node:assert/strict";
import {
  isFinished,
  isInFlight,
  isUndecided,
  landedCommitOf,
  landingNumberOf,
  reviewOf,
  type Attempt,
  type Candidate,
  type Lane,
  type Run,
  type Task,
} from "@laneway/domain";
import type { World } from "../world/world.ts";
import type { Checker } from "./checker.ts";

// By their names in libs/store's migrations. A decision that broke one could never be committed. Those that the types
// of the records already rule out are left out.

const RUN_CHECKS: Record<string, (run: Run) => boolean> = {
  ended_run_is_still: ({ status, tally }) => !isFinished(status.state) || tally.runningLanes === 0,
};

const TASK_CHECKS: Record<string, (task: Task) => boolean> = {
  task_starts_after_its_dependencies: ({ openDependencies: open, offeredDependencies: offered, isStopping, status }) =>
    isFinished(status.state) ||
    (offered >= 0 && offered <= open && (offered === open || isStopping || !isInFlight(status.state))),
  task_lands_after_its_dependencies: (task) => landedCommitOf(task) === null || task.openDependencies === 0,
  only_accepted_work_is_offered: ({ isOffered, status }) => !isOffered || status.state === "landing",
  task_in_flight_has_an_attempt: ({ attempt, status }) => attempt !== null || !isInFlight(status.state),
};

const ATTEMPT_CHECKS: Record<string, (attempt: Attempt) => boolean> = {
  work_has_a_base: ({ work, base }) => work === null || base !== null,
};

const LANE_CHECKS: Record<string, (lane: Lane) => boolean> = {
  claimed_lane_has_a_token: ({ state, tokenHash }) =>
    state === "ended" || (tokenHash !== null) === (state === "claimed"),
  ended_lane_has_a_result: ({ result, state }) => (result !== null) === (state === "ended"),
};

// A null key leaves its row out of the index.
const TASK_KEYS: Record<string, (task: Task) => unknown> = {
  tasks_in_order: ({ position }) => position,
  landed_tasks: landingNumberOf,
};

const LANE_KEYS: Record<string, (lane: Lane) => unknown> = {
  lanes_in_order: ({ number }) => number,
  one_lane_per_token: ({ tokenHash }) => tokenHash,
  one_live_lane_per_owner: ({ state, owner }) => (state === "ended" ? null : owner),
  one_gate_lane_per_run: ({ state, kind }) => (state !== "ended" && (kind === "prepare" || kind === "land")) || null,
};

const CANDIDATE_KEYS: Record<string, (candidate: Candidate) => unknown> = {
  candidates_form_a_chain: (candidate) => (isUndecided(candidate) ? (candidate.parent ?? "") : null),
};

function requireAcceptedWork({ store, tasks }: World): void {
  for (const task of tasks.filter((each) => each.status.state === "landing" || landedCommitOf(each) !== null)) {
    const verdicts = store.verdicts.filter(({ attempt }) => attempt === task.attempt);
    const { commit } = store.attemptOf(task)!.work!;
    const isMerged = verdicts.some(
      (each) => each.judge === "forge" && each.result === "accepted" && each.commit === commit,
    );
    assert(isMerged || reviewOf(verdicts, commit) !== null, `${task.id} breaks only_accepted_work_lands`);
  }
}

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
    decided({ run, tasks, attempts, candidates, lanes }) {
      check(RUN_CHECKS, [run]);
      check(TASK_CHECKS, tasks);
      check(ATTEMPT_CHECKS, attempts);
      if (tasks.length + attempts.length > 0) requireAcceptedWork(world);
      unique(CANDIDATE_KEYS, candidates, [...world.store.candidates.values()]);
      check(LANE_CHECKS, lanes);
      unique(TASK_KEYS, tasks, world.tasks);
      unique(LANE_KEYS, lanes, [...world.store.lanes.values()]);
    },
  };
}
