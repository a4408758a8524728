import assert from "node:assert/strict";
import type { World } from "../world/world.ts";
import type { Checker } from "./checker.ts";

/** Events are numbered 1, 2, 3 and so on, so that a reader who resumes misses none. */
export function eventIds({ store }: World): Checker {
  let checked = 0;
  return {
    name: "event-ids",
    decided({ run }) {
      for (const { id } of store.events.slice(checked)) assert(id === ++checked, `event ${checked} has the id ${id}`);
      assert(run.lastEvent === checked, `lastEvent is ${run.lastEvent} after ${checked} events`);
    },
  };
}
