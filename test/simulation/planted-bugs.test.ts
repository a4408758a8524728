import { expect, it } from "vitest";
import { bundleSimulation } from "./bundle.ts";

const MOST_SEEDS = 1000;

const BUGS = [
  {
    checker: "target-is-green",
    bug: "the bisection returns the first red prefix",
    file: "landing/bisect.ts",
    replace: "return green;",
    by: "return red;",
  },
  {
    checker: "lands-once",
    bug: "a candidate is abandoned while its push may still arrive",
    file: "landing/gate-ended.ts",
    replace: "{ ...candidate, inDoubt: true }",
    by: "null",
  },
  {
    checker: "lands-once",
    bug: "a task starts from the run's base, not from the target's head",
    file: "lanes/claim-lane.ts",
    replace: "{ base: head, ",
    by: "{ base: draft.run.baseCommit, ",
  },
  {
    checker: "scopes-are-kept",
    bug: "a task that waits to land gives up its locks",
    file: "scheduling/start-round.ts",
    replace: "for (const holder of inFlight) this.#hold(holder);",
    by: 'for (const holder of inFlight) if (holder.state !== "landing") this.#hold(holder);',
  },
  {
    checker: "work-survives",
    bug: "a late checkpoint replaces a newer one",
    file: "lanes/record-progress.ts",
    replace: "serial <= lane.progressSerial",
    by: "serial === lane.progressSerial",
  },
  {
    checker: "doubt-holds",
    bug: "a review without a verdict counts as an accept",
    file: "lanes/end-lane.ts",
    replace: "if (task) yield* applyToTask(",
    by: 'if (task && result.code === "review.no_verdict") taskAccepted(draft, task, {}); else if (task) yield* applyToTask(',
  },
  {
    checker: "doubt-holds",
    bug: "an approval outlives the commit that it was given for",
    file: "tasks/task-succeeded.ts",
    replace: "task.approvedWork === task.work",
    by: "task.approvedWork !== null",
  },
  {
    checker: "everything-is-bounded",
    bug: "deferrals never run out",
    file: "tasks/task-failed.ts",
    replace: "deferrals > limits.deferrals",
    by: "false",
  },
  {
    checker: "everything-is-bounded",
    bug: "resuming leaves the gate closed",
    file: "run/run-queue.ts",
    replace: "gateClosed: false,",
    by: "",
  },
  {
    checker: "inherited-checks",
    bug: "a check that a later task made obsolete is held against a third",
    file: "landing/find-culprit.ts",
    replace: "if (failed.run === run) return true;",
    by: "if (failed.run === run) return false;",
  },
  {
    checker: "inherited-checks",
    bug: "every inherited check that fails is taken to be obsolete",
    file: "landing/find-culprit.ts",
    replace: "if (!failed) return false;",
    by: "if (!failed) return true;",
  },
  {
    checker: "forge-is-told",
    bug: "the comments of a failed lane are forgotten",
    file: "publishing/publish-lane.ts",
    replace: "...publishing.due, ...publishing.sending",
    by: "...publishing.due",
  },
];

it.for(BUGS.map(({ checker, bug, ...patch }) => [checker, bug, patch]))(
  "%s objects when %s",
  async ([checker, , patch]) => {
    const { simulate } = await bundleSimulation(patch);
    let objections = [];
    for (let seed = 1; seed <= MOST_SEEDS && objections.length === 0; seed += 1) objections = simulate(seed).objections;
    expect(objections).toEqual([{ checker, message: expect.any(String) }]);
  },
);
