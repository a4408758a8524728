import { expect, it } from "vitest";
import { bundleSimulation } from "./bundle.ts";

const SEEDS = Array.from({ length: 1000 }, (_, index) => index + 1);

/** `lastFoundBy` is a seed to try first, which only saves time. A change to the simulation may leave it to another. */
const BUGS = [
  {
    checker: "target-is-green",
    bug: "the bisection returns the first red prefix",
    file: "landing-search/bisect.ts",
    replace: "return green;",
    by: "return red;",
  },
  {
    checker: "lands-once",
    bug: "a candidate is abandoned while its push may still arrive",
    file: "rules/landing/candidates.ts",
    replace: "{ ...status, inDoubt: true }",
    by: '{ state: "open" }',
  },
  {
    checker: "lands-once",
    bug: "a task starts from the run's base, not from the target's head",
    file: "lane-kinds/next-base.ts",
    replace: "known(draft.run.head, ",
    by: "known(draft.run.baseCommit, ",
  },
  {
    checker: "scopes-are-kept",
    bug: "a task that waits to land gives up its locks",
    file: "scope/start-round.ts",
    replace: "for (const holder of inFlight) (",
    by: 'for (const holder of inFlight) if (holder.status.state !== "landing") (',
  },
  {
    checker: "work-survives",
    bug: "a late checkpoint replaces a newer one",
    file: "decisions/record-progress.ts",
    replace: "serial <= lane.progressSerial",
    by: "serial === lane.progressSerial",
  },
  {
    checker: "doubt-holds",
    bug: "a review without a verdict counts as an accept",
    file: "decisions/end-lane.ts",
    replace: "yield* applyResult(draft, lane, result);",
    by: 'yield* applyResult(draft, lane, lane.task && result.code === "review.no_verdict" ? { code: "accepted" } : result);',
  },
  {
    checker: "doubt-holds",
    bug: "an approval outlives the commit that it was given for",
    file: "records/verdict.ts",
    replace: 'verdict.judge === "person" && verdict.commit === commit',
    by: 'verdict.judge === "person"',
  },
  {
    checker: "doubt-holds",
    bug: "a flake at a landing is not shown to the review agent",
    lastFoundBy: 33,
    file: "rules/landing/doubt-tasks.ts",
    replace: "recordDoubts(draft, workOf(work.attempt), flakes);",
    by: "",
  },
  {
    checker: "everything-is-bounded",
    bug: "deferrals never run out",
    lastFoundBy: 38,
    file: "rules/lanes/retry-policy.ts",
    replace: "deferrals > limits.deferrals",
    by: "false",
  },
  {
    checker: "everything-is-bounded",
    bug: "resuming leaves the gate closed",
    lastFoundBy: 15,
    file: "rules/run/renew-run.ts",
    replace: "...(yield* gateOwners(draft)),",
    by: "",
  },
  {
    checker: "inherited-checks",
    bug: "a check that a later task made obsolete is held against a third",
    lastFoundBy: 135,
    file: "landing-search/find-culprit.ts",
    replace: "if (failed.run === run) return true;",
    by: "if (failed.run === run) return false;",
  },
  {
    checker: "inherited-checks",
    bug: "every inherited check that fails is taken to be obsolete",
    lastFoundBy: 249,
    file: "landing-search/find-culprit.ts",
    replace: "if (!failed) return false;",
    by: "if (!failed) return true;",
  },
  {
    checker: "everything-is-bounded",
    bug: "no rule asks for another look at the tasks that a pause has left without lanes",
    file: "lane-kinds/prepare.ts",
    replace: "tasksInFlight(draft)) draft.toRevisit.add(task);",
    by: "tasksInFlight(draft));",
  },
  {
    checker: "target-is-green",
    bug: "a verifier that has died is taken to have found nothing wrong",
    lastFoundBy: 90,
    file: "decisions/end-lane.ts",
    replace: "const message = `Worker ${lane.worker} stopped answering.`;",
    by: 'if (lane.kind === "verify") return yield* endLane(draft, lane, { code: "verified", red: null }); const message = "Gone.";',
  },
  {
    checker: "target-is-green",
    bug: "a red candidate's green parent vouches for it",
    lastFoundBy: 47,
    file: "rules/landing/red-candidate.ts",
    replace: "chain[chain.indexOf(candidate) - 1]",
    by: "candidate",
  },
  {
    checker: "lands-once",
    bug: "a cancel calls off a promotion whose push is on its way",
    lastFoundBy: 134,
    file: "rules/run/halt.ts",
    replace: "if (isStoppedBy(stops, lane)) yield* stopLane(draft, lane);",
    by: `if (isStoppedBy(stops, lane)) yield* stopLane(draft, lane);
      const next = yield* nextCandidate(draft);
      if (draft.run.halt?.into === "cancelled" && lane.kind === "land" && next?.status.stack?.conflicts) {
        draft.lanes.change(lane, { isOutdated: true, stopRequested: true });
        draft.candidates.change(next, { status: { state: "green", stack: next.status.stack } });
      }`,
  },
  {
    checker: "chain-is-sound",
    bug: "candidates stay on top of one that a person's push has made worthless",
    file: "rules/landing/chain.ts",
    replace: "yield* abandonAbove(draft, candidate);\n  draft.candidates",
    by: "draft.candidates",
  },
  {
    checker: "chain-is-sound",
    bug: "a stack whose report was held up on its way joins the chain, though one of its tasks has left",
    file: "rules/landing/take-stack.ts",
    replace: "!(yield* mayJoinChain(draft, lane, stack.landings))",
    by: "false",
    // Two rules guard against this, and either is enough.
    also: [{ file: "rules/landing/outdated-candidates.ts", replace: "goneIds.size > 0", by: "false" }],
  },
  {
    checker: "chain-is-sound",
    bug: "the lanes of doomed candidates go on",
    file: "rules/landing/chain.ts",
    replace: "{ parent: candidate.parent });\n  yield* outdateLaneOf(draft, candidate.id);",
    by: "{ parent: candidate.parent });",
  },
  {
    checker: "blame-has-evidence",
    bug: "a red candidate is not split, and its first task is blamed",
    lastFoundBy: 495,
    file: "rules/landing/red-candidate.ts",
    replace: "stack.landings.length > 1",
    by: "false",
  },
  {
    checker: "builds-on-what-lands",
    bug: "a task that was built on work that has since changed goes on without its builder",
    file: "rules/tasks/start-tasks.ts",
    replace: '? "building" : stageOf(task)',
    by: "? stageOf(task) : stageOf(task)",
  },
  {
    checker: "scopes-are-kept",
    bug: "a task that is sent back is built again before its followers have stopped",
    file: "decisions/open-task-lanes.ts",
    replace: "yield* waitsForFollowers(draft, task)",
    by: "false",
  },
  {
    checker: "every-verdict",
    bug: "a reviewer that has given up counts as one that accepts",
    lastFoundBy: 64,
    file: "rules/review/panel.ts",
    replace: "words.length === seats.length",
    by: "true",
  },
  {
    checker: "every-verdict",
    bug: "a panelist's word on an earlier round counts for this one",
    file: "rules/review/panel.ts",
    replace: "seat !== null && number > after",
    by: 'seat !== null && (number > after || (seat > 1 && draft.verdicts.get(String(number)).result === "accepted"))',
  },
  {
    checker: "every-verdict",
    bug: "the attempt that is picked lands without a review",
    file: "rules/contest/close-contest.ts",
    replace: '"reviewing"',
    by: '"landing"',
  },
  {
    checker: "every-verdict",
    bug: "a change to a protected path needs no person",
    lastFoundBy: 16,
    file: "rules/review/accept-work.ts",
    replace: "if (protection)",
    by: "if (false)",
  },
  {
    checker: "right-agent",
    bug: "a task that is sent back stays with its builder",
    file: "rules/tasks/send-back.ts",
    replace: " && climbLadder(draft, work)",
    by: "",
  },
  {
    checker: "right-agent",
    bug: "a lane with a fallback goes to its first agent while that is held",
    lastFoundBy: 104,
    file: "decisions/claim-lane.ts",
    replace: "yield* settleAgent(draft, lane);",
    by: "",
  },
  {
    checker: "forge-is-told",
    bug: "the comments of a failed lane are forgotten",
    file: "lane-kinds/publish.ts",
    replace: "...delivery.due, ...delivery.sending",
    by: "...delivery.due",
  },
  {
    checker: "corrections-hold",
    bug: "a note that comes just too late for the agent is taken for heard",
    file: "decisions/end-lane.ts",
    replace: "if (hasUnheardNotes(lane))",
    by: "if (false)",
  },
  {
    checker: "corrections-hold",
    bug: "a restart keeps the work",
    file: "rules/tasks/begin-attempt.ts",
    replace: "work: null,",
    by: "work: dropped?.work ?? null,",
  },
  {
    checker: "pull-requests-hold",
    bug: "a remark that has made a round is not remembered",
    file: "rules/pull-requests/take-reading.ts",
    replace: "{ heard, unanswered",
    by: "{ unanswered",
    lastFoundBy: 108,
  },
  {
    checker: "pull-requests-hold",
    bug: "a lane does not look for the pull request that a dead one may have opened",
    file: "lane-kinds/deliver.ts",
    replace: "status.tries > 1",
    by: "false",
    lastFoundBy: 24,
  },
];

it.for(BUGS.map(({ checker, bug, ...patch }) => [checker, bug, patch] as const))(
  "%s objects when %s",
  async ([checker, , { also = [], lastFoundBy = 1, ...patch }]) => {
    const { simulate } = await bundleSimulation(patch, ...also);
    let objections = [];
    for (const seed of new Set([lastFoundBy, ...SEEDS])) {
      objections = simulate(seed, checker).objections;
      if (objections.length > 0) break;
    }
    expect(objections).toEqual([{ checker, message: expect.any(String) }]);
  },
);
