import assert from "node:assert/strict";
import { agentName, inScope, panelOf } from "@laneway/domain";
import { changedPaths } from "../world/git.ts";
import { SPARE } from "../world/random-judging.ts";
import type { World } from "../world/world.ts";
import { awaitsLanding } from "./awaits-landing.ts";
import type { Checker } from "./checker.ts";

/** No work reaches the gate without every verdict that it needs: a whole panel's, and a person's for a protected path. */
export function everyVerdict({ git, store }: World): Checker {
  /** Each of these holds `TASK COMMIT`, and the first two a reviewer's name after that. */
  const agreed = new Set<string>();
  const agreedToWeakening = new Set<string>();
  const weakened = new Set<string>();
  const approved = new Set<string>();
  /** An amendment takes back no verdict, so any panel that the plan has had will do. */
  const panels = new Set<string>();

  const hasWholePanel = (verdicts: Set<string>, subject: string) =>
    [...panels].some((panel) => panel.split(" ").every((name) => verdicts.has(`${subject} ${name}`)));

  return {
    name: "every-verdict",
    agreed({ task, work, agent, concerns }) {
      const verdict = `${task} ${work} ${agent.replace(SPARE, "")}`;
      agreed.add(verdict);
      if (concerns.some(({ type }) => type === "weakened")) agreedToWeakening.add(verdict);
    },
    weakened: (task, work) => weakened.add(`${task} ${work}`),
    approved: (subject) => approved.add(subject),
    decided({ run: { settings }, tasks }) {
      panels.add(panelOf(settings).map(agentName).join(" "));
      for (const task of tasks.filter((each) => awaitsLanding(store, each))) {
        const { id, spec, contest } = task;
        const { work, base, tests, people } = store.attemptOf(task)!;
        const subject = `${id} ${work!.commit}`;
        assert(
          spec.risk === "routine" || hasWholePanel(agreed, subject),
          `${id} is landing without all of its reviewers`,
        );
        assert(!weakened.has(subject) || hasWholePanel(agreedToWeakening, subject), `${id} has weakened a test unseen`);

        const changed = changedPaths(git.tree(base!.commit), git.tree(work!.commit));
        const isProtected = changed.some((path) => inScope(settings.protect ?? [], path));
        assert(!isProtected || approved.has(subject), `${id} is landing a protected path without an approval`);
        assert(!contest?.isOpen, `${id} is landing while its attempts still compete`);
        const hasSkippedTests = spec.tests_first && spec.mode === "change" && tests === null && people.length === 0;
        assert(!hasSkippedTests, `${id} is landing, though nobody has written its tests first`);
      }
    },
  };
}
