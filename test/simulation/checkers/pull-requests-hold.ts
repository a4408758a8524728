import assert from "node:assert/strict";
import { isPerTask, landedCommitOf, outcomeOf } from "@laneway/domain";
import type { World } from "../world/world.ts";
import type { Checker } from "./checker.ts";

/**
 * With `pull_request: per_task`: a task has one open pull request at most, which gets only reviewed work and keeps what
 * people have pushed. No remark makes two rounds, and a task has landed just if the forge has merged it into the target.
 */
export function pullRequestsHold(world: World): Checker {
  const { git, store, forge } = world;
  const reviewed = new Set<string>();
  const heard = new Set<string>();
  const name = "pull-requests-hold";
  if (!isPerTask(world.run.settings)) return { name };

  const mergesOf = (id: string) =>
    forge.pulls.flatMap(({ task, into, mergedAs }) => (task === id && into === forge.target ? (mergedAs ?? []) : []));
  const unfinished = (ids: readonly string[]) => ids.filter((id) => store.tasks.get(id)!.status.state !== "done");

  return {
    name,
    accepted: (task, work) => reviewed.add(`${task} ${work}`),
    pushed: (from) => assert(from === null, "a lane has pushed to the target"),
    merged: (task) =>
      assert.deepEqual(unfinished(store.tasks.get(task)!.spec.depends_on), [], `${task} was merged too soon`),
    rewroteBranch(from, to, into) {
      for (const commit of [...forge.byPeople].filter((each) => git.holds(from, each) && !git.holds(to, each))) {
        // What people have pushed to the pull request below it goes its own way, with that one.
        const isAnothers = forge.pulls.some(
          ({ branch, lastHead }) => forge.headOf(branch) !== to && git.holds(lastHead ?? forge.headOf(branch), commit),
        );
        assert(isAnothers || git.holds(forge.headOf(into), commit), `the person's commit ${commit} has been dropped`);
      }
    },
    assigned(assignment) {
      if (assignment.kind === "deliver") {
        const { entry, knownHead } = assignment;
        const { work } = entry.change;
        assert(
          work === knownHead || reviewed.has(`${entry.id} ${work}`),
          `${entry.id} delivers what nobody has reviewed`,
        );
      }
      if (assignment.kind !== "build" || assignment.mergeOnto === null) return;
      const { task, mergeOnto, stackedOn } = assignment;
      const leader = [...store.pullRequests.values()].find(({ branch }) => branch === stackedOn);
      const expected = unfinished(task.depends_on).length > 0 ? leader?.head : world.run.head;
      assert(mergeOnto === expected, `${task.id} starts from a base without its dependencies`);
    },
    decided({ run, tasks, verdicts }) {
      const open = forge.open.map(({ task }) => task);
      assert(new Set(open).size === open.length, "a task has two open pull requests");
      for (const { failure } of verdicts.filter(({ judge }) => judge === "forge")) {
        for (const { message } of failure?.findings ?? []) {
          assert(!heard.has(message), `${message} has made a second round`);
          heard.add(message);
        }
      }
      for (const task of tasks.filter((each) => landedCommitOf(each) !== null)) {
        assert.deepEqual(mergesOf(task.id), [landedCommitOf(task)], `${task.id} has not landed as the run says`);
        assert(git.holds(run.head, landedCommitOf(task)!), `the run's head does not hold ${task.id}`);
      }
    },
    ended() {
      if (world.run.status.state !== "done") return;
      assert.deepEqual(forge.open, [], "the run is done, but has left a pull request open");
      for (const task of world.tasks.filter((each) => outcomeOf(each) === "skipped" && each.parts.length === 0))
        assert.deepEqual(mergesOf(task.id), [], `${task.id} is skipped, but has been merged`);
    },
  };
}
