import assert from "node:assert/strict";
import { isFinished, isGate, isInFlight, isReady, type Task } from "@laneway/domain";
import type { World } from "../world/world.ts";
import type { Checker } from "./checker.ts";

/** Whatever a record keeps so that decisions need not load the whole run equals a count from scratch. */
export function tallies(world: World): Checker {
  let inFlightBefore = 0;
  return {
    name: "tallies",
    decided({ run }) {
      const { tasks, liveLanes } = world;
      const count = (matches: (task: Task) => boolean) => tasks.filter(matches).length;
      const same = (what: string, kept: unknown, counted: unknown) =>
        assert(kept === counted, `${what} is ${String(kept)}, but should be ${String(counted)}`);

      same("tally.tasks", run.tally.tasks, tasks.length);
      same("tally.ready", run.tally.ready, count(isReady));
      same(
        "tally.inFlight",
        run.tally.inFlight,
        count(({ state }) => isInFlight(state)),
      );
      same(
        "tally.parked",
        run.tally.parked,
        count(({ state }) => state === "needs_human"),
      );
      same(
        "tally.done",
        run.tally.done,
        count(({ state }) => state === "done"),
      );
      same("tally.liveLanes", run.tally.liveLanes, liveLanes.length);
      same("lanesRunning", run.lanesRunning, liveLanes.filter(({ state }) => state === "claimed").length);
      same("gateLane", run.gateLane, liveLanes.find(({ kind }) => isGate(kind))?.id ?? null);
      const landing = tasks.filter(({ state }) => state === "landing").map(({ id }) => id);
      same("landingQueue", run.landingQueue.toSorted().join(), landing.toSorted().join());
      const cost = [...world.store.lanes.values()].reduce((sum, { usage }) => sum + (usage.cost_usd ?? 0), 0);
      same("the cost", run.usage.cost_usd ?? 0, cost);

      for (const task of tasks) {
        same(`the lane of ${task.id}`, task.lane, liveLanes.find((lane) => lane.task === task.id)?.id ?? null);
        if (isFinished(task.state) || run.state === "cancelled") continue;
        const open = [...new Set([...task.spec.depends_on, ...task.parts])].filter(
          (id) => world.store.tasks.get(id)!.state !== "done",
        );
        same(`openDependencies of ${task.id}`, task.openDependencies, open.length);
      }

      // A lowered `parallel` stops nothing that has started.
      assert(run.tally.inFlight <= Math.max(run.settings.parallel, inFlightBefore), "too many tasks are in flight");
      inFlightBefore = run.tally.inFlight;
    },
  };
}
