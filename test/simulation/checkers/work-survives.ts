import assert from "node:assert/strict";
import type { World } from "../world/world.ts";
import { isOnForge } from "./awaits-landing.ts";
import type { Checker } from "./checker.ts";

/**
 * Promise 4: an agent's work outlives any crash, time-out or cancel, up to its last checkpoint. Only a restart or the
 * end of a contest leaves an attempt behind, and each says so.
 */
export function workSurvives({ git, store }: World): Checker {
  /** By attempt. */
  const checkpoints = new Map<string, string[]>();
  /** Lanes whose work has gone on to a pull request. Their messages may still be repeated. */
  const delivered = new Set<string>();
  const attemptsBefore = new Map<string, string>();

  const requireKept = (attempt: string, work: string | null, what: string) => {
    for (const checkpoint of checkpoints.get(attempt) ?? []) {
      assert(git.holds(work, checkpoint), `${what} of ${attempt} has lost the checkpoint ${checkpoint}`);
    }
  };

  return {
    name: "work-survives",
    acknowledged(lane, { work }) {
      const { owner } = store.lanes.get(lane)!;
      if (work === null || delivered.has(lane)) return;
      checkpoints.set(owner, [...(checkpoints.get(owner) ?? []), work.commit]);
      requireKept(owner, store.attempts.get(owner)!.work?.commit ?? null, "the work");
    },
    decided({ tasks, attempts, events }) {
      // A pull request's branch takes over the work's files, and not its checkpoints.
      for (const { id, buildLanes } of attempts.filter(({ work }) => isOnForge(work))) {
        checkpoints.delete(id);
        for (const lane of buildLanes) if (store.lanes.get(lane)!.state === "ended") delivered.add(lane);
      }
      for (const { id, attempt } of tasks.filter((task) => task.attempt !== null)) {
        const before = attemptsBefore.get(id) ?? attempt!;
        attemptsBefore.set(id, attempt!);
        const isLeftBehind = events.some(({ type, task }) => task === id && /restarted|picked/.test(type));
        if (before !== attempt && !isLeftBehind) checkpoints.set(attempt!, checkpoints.get(before) ?? []);
      }
      for (const id of new Set([
        ...tasks.flatMap(({ attempt }) => attempt ?? []),
        ...attempts.map((each) => each.id),
      ])) {
        const { work, task } = store.attempts.get(id)!;
        requireKept(id, work?.commit ?? null, "the work");
        // A landing deletes its tasks' refs as soon as it has pushed.
        if (["landing", "done"].includes(store.tasks.get(task)!.status.state)) continue;
        requireKept(id, git.refs.get(work?.ref ?? "") ?? null, "the ref");
      }
    },
    assigned(assignment) {
      if (assignment.kind !== "build") return;
      requireKept(store.lanes.get(assignment.lane)!.owner, assignment.change.work, "the next builder");
    },
  };
}
