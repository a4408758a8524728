import assert from "node:assert/strict";
import { passes } from "../world/project.ts";
import type { World } from "../world/world.ts";
import type { Checker } from "./checker.ts";

/** A task goes back from the gate for a red check only if its change, merged onto the run's head, is red by itself. */
export function blameHasEvidence({ git, store }: World): Checker {
  return {
    name: "blame-has-evidence",
    decided({ run, verdicts, lanes }) {
      for (const verdict of verdicts.filter(
        ({ failure, judge }) => failure?.code === "check.failed" && judge !== "forge",
      )) {
        if (lanes.some(({ owner, result }) => owner === verdict.attempt && result?.code === "check.failed")) continue;
        const { task, base } = store.attempts.get(verdict.attempt!)!;
        const { tree } = git.merge(base!.commit, verdict.commit!, run.head!);
        const checks = [...store.tasks.values()].flatMap(({ spec }) => spec.checks);
        assert(!passes(tree, [...run.settings.checks, ...checks]), `${task} is blamed, but is green on the head`);
      }
    },
  };
}
