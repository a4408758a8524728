import assert from "node:assert/strict";
import { isPerTask, outcomeOf, shownStateOfTask, type PullRequestAccount } from "@laneway/domain";
import type { World } from "../world/world.ts";
import type { Checker } from "./checker.ts";

/** A run ends with the forge showing how each issue's task ended. Only a cancellation may give up on that. */
export function forgeIsTold(world: World): Checker {
  const shown = new Map<string, string>();
  let pullRequest: PullRequestAccount | null = null;
  return {
    name: "forge-is-told",
    published(lane, comments, listing) {
      if (world.store.lanes.get(lane)!.state === "ended") return;
      for (const { id, state } of comments) shown.set(id, state);
      pullRequest = listing ?? pullRequest;
    },
    ended() {
      const { store } = world;
      const { status, settings, tally } = world.run;
      const { state } = status;
      if (state === "cancelled" && (store.retries.get("delivery")?.hasGivenUp || !store.delivery?.hasBegun)) return;
      // A person has skipped every task before the run could start.
      if (
        !world.run.prepared &&
        !store.delivery?.hasBegun &&
        world.tasks.every((task) => outcomeOf(task) === "skipped")
      )
        return;
      for (const task of world.tasks.filter(({ spec }) => spec.issue !== undefined)) {
        const isHidden = task.spec.mode === "triage" && store.attemptOf(task)?.triage?.verdict !== "fixed";
        const expected = isHidden ? undefined : shownStateOfTask(task.status.state);
        assert(
          shown.get(task.id) === expected,
          `${task.id} is ${task.status.state}, but is shown as ${shown.get(task.id)}`,
        );
      }
      if (!settings.pull_request || isPerTask(settings) || tally.landings === 0) return;
      assert(pullRequest?.stage === (state === "done" ? "complete" : "cancelled"), "the pull request is out of date");
      assert(pullRequest.total === tally.tasks, "the pull request leaves tasks out");
    },
  };
}
