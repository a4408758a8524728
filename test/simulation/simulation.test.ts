import { beforeAll, expect, it } from "vitest";
import { bundleSimulation } from "./bundle.ts";

const SEEDS = 400;

/** Seeds that never reached these would prove little. */
const MUST_HAPPEN = [
  "run.done",
  "run.cancelled",
  "run.paused",
  "run.approved",
  "run.needs_human breaker.open",
  "run.needs_human target.rewritten",
  "run.needs_human worker.unavailable",
  "lane.ended lease.expired",
  "lane.ended target.moved",
  "lane.ended stacked",
  "lane.ended verified",
  "lane.ended base.unready",
  "task.building base.changed",
  "lane.ended passed",
  "lane.ended picked",
  "lane.ended proof.missing",
  "lane.note agent.fallback",
  "lane.warning agent.auth",
  "lane.warning check.weakened",
  "task.picked",
  "task.tests_written",
  "task.needs_human review.disputed",
  "task.approved",
  "task.retried",
  "task.told",
  "task.told restart",
  "task.restarted",
  "task.needs_human task.taken",
  "lane.ended adopted",
  "lane.ended commit.unusable",
  "task.pending merge.conflict",
  "task.done landed",
  "task.done unchanged",
  "task.done skipped",
  "task.done split",
  "task.done answered",
  "task.pending growth.granted",
  "task.needs_human growth.refused",
  "run.planned",
  "run.reviewing",
  "run.amended",
  "run.changed",
  "run.needs_human budget.exhausted",
  "run.needs_human growth.refused",
  "lane.ended needs_dependency",
  "lane.ended needs_scope",
  "lane.ended curated",
  "lane.ended triaged",
  "lane.ended up_to_date",
  "run.syncing",
  "run.pull_request",
  "task.pull_request",
  "task.pushed_to",
  "task.pending review.rejected",
  "task.pending check.failed",
  "task.needs_human pull_request.closed",
  "lane.ended diverged",
  "lane.ended found_ended",
  "lane.ended nothing_to_deliver",
  "lane.warning pull_request.merged_early",
  "run.needs_human forge.unreachable",
];

let simulation;
beforeAll(async () => {
  simulation = await bundleSimulation();
});

it(`keeps every promise, and settles, on ${SEEDS} seeds`, { timeout: 600_000 }, () => {
  const happened = new Set();
  for (let seed = 1; seed <= SEEDS; seed += 1) {
    const outcome = simulation.simulate(seed);
    if (outcome.objections.length > 0) throw new Error(simulation.describeOutcome(outcome, 40));
    for (const { type, code } of outcome.world.store.events) happened.add(code ? `${type} ${code}` : type);
  }
  expect(MUST_HAPPEN.filter((event) => !happened.has(event))).toEqual([]);
});

it("replays a seed exactly", () => {
  const traceOf = (seed) => simulation.simulate(seed).world.trace;
  expect(traceOf(7)).toEqual(traceOf(7));
  expect(traceOf(7)).not.toEqual(traceOf(8));
});
