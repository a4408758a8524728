import assert from "node:assert/strict";
import { isFinished } from "@laneway/domain";
import type { World } from "../world/world.ts";
import type { Checker } from "./checker.ts";

/** Promise 4: an agent's work outlives any crash, time-out or cancel, up to its last checkpoint. */
export function workSurvives({ git, store }: World): Checker {
  const checkpoints = new Map<string, string[]>();

  const requireKept = (id: string, work: string | null, what: string) => {
    for (const checkpoint of checkpoints.get(id) ?? []) {
      assert(git.holds(work, checkpoint), `${what} of ${id} has lost the checkpoint ${checkpoint}`);
    }
  };

  return {
    name: "work-survives",
    acknowledged(lane, { work }) {
      const id = store.lanes.get(lane)!.task;
      if (work === null || id === null) return;
      checkpoints.set(id, [...(checkpoints.get(id) ?? []), work.commit]);
      requireKept(id, store.tasks.get(id)!.work, "the work");
    },
    decided({ tasks }) {
      for (const { id, work, workRef, state, outcome } of tasks) {
        requireKept(id, work, "the work");
        // A landing deletes its tasks' refs as soon as it has pushed.
        if (state === "landing" || (isFinished(state) && outcome !== null)) continue;
        requireKept(id, git.refs.get(workRef ?? "") ?? null, "the ref");
      }
    },
    assigned(assignment) {
      if (assignment.kind === "build") requireKept(assignment.task.id, assignment.change.work, "the next builder");
    },
  };
}
