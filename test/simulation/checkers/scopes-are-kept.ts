import assert from "node:assert/strict";
import { isInFlight } from "@laneway/domain";
import { changedPaths } from "../world/git.ts";
import { filesIn } from "../world/project.ts";
import type { World } from "../world/world.ts";
import type { Checker } from "./checker.ts";

/** Promise 3: tasks in flight have no file in common but shared ones, and no change lands outside its task's scope. */
export function scopesAreKept(world: World): Checker {
  const { git, store } = world;
  return {
    name: "scopes-are-kept",
    decided({ run, tasks }) {
      if (tasks.length === 0) return;
      const shared = filesIn(run.settings.shared);
      const owners = new Map<string, string>();
      for (const { id, spec } of world.tasks.filter(({ state }) => isInFlight(state))) {
        for (const path of filesIn(spec.scope).filter((file) => !shared.includes(file))) {
          assert(!owners.has(path), `${owners.get(path)} and ${id} are in flight, and both may change ${path}`);
          owners.set(path, id);
        }
      }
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
