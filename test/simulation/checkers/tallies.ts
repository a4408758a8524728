import assert from "node:assert/strict";
import { isFinished, isReady, isUndecided, landingNumberOf, waitsFor } from "@laneway/domain";
import type { World } from "../world/world.ts";
import type { Checker } from "./checker.ts";

/** Whatever a record keeps so that decisions need not load the whole run equals a count from scratch. */
export function tallies(world: World): Checker {
  let inFlightBefore = 0;
  return {
    name: "tallies",
    decided({ run }) {
      const { tasks, liveLanes } = world;
      const { store } = world;
      const lanes = [...store.lanes.values()];
      const inState = (...states: string[]) => tasks.filter(({ status }) => states.includes(status.state)).length;
      const same = (what: string, kept: unknown, counted: unknown) =>
        assert(kept === counted, `${what} is ${String(kept)}, but should be ${String(counted)}`);

      const counted = {
        tasks: tasks.length,
        ready: tasks.filter(isReady).length,
        inFlight: inState("building", "reviewing", "landing"),
        landing: inState("landing"),
        parked: inState("needs_human"),
        done: inState("done"),
        landings: tasks.filter((task) => landingNumberOf(task) !== null).length,
        candidates: store.candidates.size,
        verdicts: store.verdicts.length,
        doubts: store.verdicts.filter(({ result }) => result === "doubted").length,
        lanesOpened: lanes.length,
        liveLanes: liveLanes.length,
        runningLanes: liveLanes.filter(({ state }) => state === "claimed").length,
      };
      for (const [name, count] of Object.entries(counted)) same(`tally.${name}`, run.tally[name], count);
      const cost = lanes.reduce((sum, { usage }) => sum + (usage.cost_usd ?? 0), 0);
      same("the cost", run.usage.cost_usd ?? 0, cost);

      for (const task of tasks) {
        const isAtWork = ["building", "reviewing", "delivered"].includes(task.status.state);
        assert(
          isAtWork || !liveLanes.some((lane) => lane.task === task.id && !(lane.kind === "deliver" && lane.isOutdated)),
          `${task.id} has a lane that it does not need`,
        );
        if (isFinished(task.status.state)) continue;
        const open = waitsFor(task).filter((id) => store.tasks.get(id)!.status.state !== "done");
        same(`openDependencies of ${task.id}`, task.openDependencies, open.length);
        const offered = open.filter((id) => store.tasks.get(id)!.isOffered);
        const hasOpenPull = open.some((id) => store.pullRequests.get(id)?.status.state === "open");
        const isStacked = hasOpenPull && task.offeredDependencies === open.length;
        if (!isStacked) same(`offeredDependencies of ${task.id}`, task.offeredDependencies, offered.length);
      }
      const isUnsettled = [...store.candidates.values()].some(isUndecided);
      assert(!isUnsettled || !isFinished(run.status.state), "the run has ended with a candidate that is undecided");

      // A lowered `parallel` stops nothing that has started.
      assert(run.tally.inFlight <= Math.max(run.settings.parallel, inFlightBefore), "too many tasks are in flight");
      inFlightBefore = run.tally.inFlight;
    },
  };
}
