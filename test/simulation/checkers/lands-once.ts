import assert from "node:assert/strict";
import { isFinished, isPerTask, landedCommitOf, outcomeOf } from "@laneway/domain";
import type { World } from "../world/world.ts";
import type { Checker } from "./checker.ts";

/**
 * Promise 2: a task lands at most once, with the change that was reviewed, and starts from a base that holds
 * everything it depends on. What the run says of a finished task agrees with git.
 */
export function landsOnce(world: World): Checker {
  const { git, store } = world;
  const reviewed = new Set<string>();
  const landed = new Map<string, string>();

  // Where people merge, `pullRequestsHold` sees to that.
  if (isPerTask(world.run.settings)) return { name: "lands-once" };

  const agreeWithGit = () => {
    for (const task of world.tasks.filter(({ status }) => isFinished(status.state))) {
      const found = landed.get(task.id) ?? null;
      const ending = outcomeOf(task) ?? task.status.state;
      assert(landedCommitOf(task) === found, `${task.id} is ${ending}, but its commit on the target is ${found}`);
    }
  };

  return {
    name: "lands-once",
    accepted: (task, work) => reviewed.add(`${task} ${work}`),
    pushed(from, to) {
      for (const { id, lands } of git.landedOn(to).filter((commit) => !git.holds(from, commit.id))) {
        const { task, work } = lands!;
        assert(!landed.has(task), `${task} landed twice`);
        assert(reviewed.has(`${task} ${work}`), `${task} landed a change that nobody reviewed`);
        landed.set(task, id);
      }
      agreeWithGit();
    },
    decided: agreeWithGit,
    assigned(assignment) {
      if (assignment.kind !== "build" && assignment.kind !== "advise") return;
      const base = assignment.kind === "advise" ? assignment.commit : (assignment.mergeOnto ?? assignment.change.base);
      const needed = [...assignment.task.depends_on];
      for (const id of needed) {
        const dependency = store.tasks.get(id)!;
        const { status, parts } = dependency;
        const commit = landedCommitOf(dependency);
        const isAccepted = assignment.kind === "build" && assignment.accepted.some((each) => each.id === id);
        // A base from an earlier lane may hold the work as it was when it had only been accepted.
        const holdsWork =
          git.workIn(base).has(id) && git.workIn(base).get(id) === store.attemptOf(dependency)!.work!.commit;
        const isHeld =
          isAccepted || holdsWork || (status.state === "done" && (commit === null || git.holds(base, commit)));
        assert(isHeld, `${assignment.task.id} starts from a base without ${id}`);
        needed.push(...parts);
      }
    },
  };
}
