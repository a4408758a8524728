import assert from "node:assert/strict";
import { changesFiles, isInFlight, type Task } from "@laneway/domain";
import type { World } from "../world/world.ts";
import { awaitsLanding, isOnForge } from "./awaits-landing.ts";
import type { Checker } from "./checker.ts";

/**
 * What a person says takes effect. An agent's work reaches the gate only from a builder that has heard every note, what
 * a restart drops never comes back, and a task that has been taken over waits for its person.
 */
export function correctionsHold({ git, store }: World): Checker {
  /** By task and commit: the most notes that a builder had heard when it finished that work. */
  const heard = new Map<string, number>();
  const dropped = new Map<string, string[]>();
  const taken = new Set<string>();
  return {
    name: "corrections-hold",
    built(task, work, notes) {
      const key = `${task} ${work}`;
      heard.set(key, Math.max(heard.get(key) ?? 0, new Set(notes).size));
    },
    repeated: (events) => assert.deepEqual(events, [], "a repeated act has had an effect of its own"),
    decided({ tasks, events }) {
      for (const { type, task, code } of events) {
        if (type === "task.taken") taken.add(task!);
        if (type === "task.retried") taken.delete(task!);
        const work = type === "task.told" && code === "restart" ? lastWorkOf(task!) : [];
        if (work.length > 0) dropped.set(task!, work);
      }
      const goesOn = (task: Task) => isInFlight(task.status.state) || awaitsLanding(store, task);
      for (const task of tasks.filter((each) => goesOn(each) && changesFiles(each.spec))) {
        const { id, notes, handover } = task;
        assert(!taken.has(id) || handover !== null, `${id} goes on, though a person has taken it`);
        const { work, author } = store.attemptOf(task)!;
        if (!awaitsLanding(store, task) || author?.type === "person") continue;
        assert(heard.get(`${id} ${work!.commit}`) === new Set(notes).size, `${id} is landing, but has missed a note`);
        for (const commit of dropped.get(id) ?? [])
          assert(!git.holds(work!.commit, commit), `${id} is landing with work that a restart has dropped`);
      }
      // Whoever takes a task before its restart has happened gets its work, and may keep that.
      for (const id of taken) dropped.delete(id);
    },
  };

  /** The commits that the task's attempts have saved so far. */
  function lastWorkOf(id: string): string[] {
    const attempts = [...store.attempts.values()].filter(({ task }) => task === id);
    // A pull request's branch keeps its history.
    const saved = attempts.filter(({ work }) => !isOnForge(work));
    return saved.flatMap(({ work, base }) => (work?.ref && work.commit !== base!.commit ? work.commit : []));
  }
}
