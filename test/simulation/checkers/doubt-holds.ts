import assert from "node:assert/strict";
import { runDigest } from "@laneway/domain";
import type { World } from "../world/world.ts";
import type { Checker } from "./checker.ts";

/** Promise 5: doubt never counts as approval. Work goes on only once a reviewer, or a person, has really said yes. */
export function doubtHolds({ store }: World): Checker {
  const accepted = new Set<string>();
  const approved = new Set<string | null>();
  return {
    name: "doubt-holds",
    accepted: (task, work) => accepted.add(`${task} ${work}`),
    approved: (subject) => approved.add(subject),
    decided({ tasks }) {
      for (const { id, work, spec } of tasks.filter(({ state }) => state === "landing")) {
        assert(accepted.has(`${id} ${work}`), `${id} is landing without a verdict on its work`);
        assert(spec.risk !== "critical" || approved.has(`${id} ${work}`), `${id} is landing without an approval`);
      }
    },
    assigned({ kind }) {
      const { run } = store;
      if (kind === "build" && run.settings.approval === "required")
        assert(approved.has(runDigest(run)), "a builder has started on a plan that nobody approved");
    },
  };
}
