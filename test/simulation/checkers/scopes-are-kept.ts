import assert from "node:assert/strict";
import { changesFiles, isInFlight } from "@laneway/domain";
import { changedPaths } from "../world/git.ts";
import { filesIn } from "../world/project.ts";
import type { World } from "../world/world.ts";
import type { Checker } from "./checker.ts";

/** Promise 3: tasks in flight have no file in common but shared ones, and no change lands outside its task's scope. */
export function scopesAreKept(world: World): Checker {
  const { git, store } = world;
  let scopesBefore = new Map<string, string>();
  return {
    name: "scopes-are-kept",
    decided({ run, tasks }) {
      if (tasks.length === 0) return;
      const shared = filesIn(run.settings.shared);
      const inFlight = world.tasks.filter(({ status, spec }) => isInFlight(status.state) && changesFiles(spec));
      // An amendment that shares less does not stop the tasks that it finds side by side.
      for (const { id, spec } of inFlight.filter((task) => scopesBefore.get(task.id) !== task.spec.scope.join())) {
        const own = filesIn(spec.scope).filter((path) => !shared.includes(path));
        for (const other of inFlight.filter((task) => task.id !== id)) {
          const common = own.find((path) => filesIn(other.spec.scope).includes(path));
          assert(!common, `${other.id} and ${id} are in flight, and both may change ${common}`);
        }
      }
      scopesBefore = new Map(inFlight.map(({ id, spec }) => [id, spec.scope.join()]));
    },
    pushed(from, to) {
      for (const { tree, parent, lands } of git.landedOn(to).filter(({ id }) => !git.holds(from, id))) {
        const allowed = filesIn(store.tasks.get(lands!.task)!.spec.scope);
        for (const path of changedPaths(git.tree(parent!), tree)) {
          assert(allowed.includes(path), `${lands!.task} landed a change to ${path}`);
        }
      }
    },
  };
}
