import assert from "node:assert/strict";
import {
  isConclusive,
  isFailure,
  isFinished,
  isWorking,
  laneLimit,
  later,
  ownsGateLanes,
  responseTo,
  type Lane,
  type Run,
} from "@laneway/domain";
import type { World } from "../world/world.ts";
import type { Checker } from "./checker.ts";
import { requireReasons } from "./waits-say-why.ts";

const DUTY = "the run's duty";
const FORGE = "publishing";
const MOST_FINAL_REJECTIONS = 4;

/** Promise 6: every retry and every wait has a bound, and whatever waits says why and what a person can do. */
export function everythingIsBounded(world: World): Checker {
  /** For each attempt, seat, candidate and duty: its failures since its budgets were last renewed, by budget. */
  const spent = new Map<string, Map<string, number>>();
  /** The most failures that each budget has ever allowed. Lowering a limit does not undo what was spent. */
  const allowed = new Map<string, number>();
  let finalRejections = 0;
  let hasNews = false;

  const noteLimits = (run: Run) => {
    const { attempts, refine_rounds, conflicts, deferrals } = run.settings.limits;
    const limits = {
      attempts,
      refine_rounds: refine_rounds + 1,
      conflicts: conflicts + 1,
      deferrals: deferrals + 1,
      lanes: laneLimit(run),
    };
    for (const [name, limit] of Object.entries(limits)) allowed.set(name, Math.max(allowed.get(name) ?? 0, limit));
  };

  const spend = (owner: string, { kind }: Pick<Lane, "kind">, response: string) => {
    const budget = response === "attempts" ? `${kind} attempts` : response;
    const counts = spent.get(owner) ?? new Map<string, number>();
    const count = (counts.get(budget) ?? 0) + 1;
    spent.set(owner, counts.set(budget, count));
    assert(count <= (allowed.get(response) ?? Infinity), `${owner} has spent ${count} ${budget}`);
  };

  const forget = (matches: (owner: string) => boolean) => {
    for (const owner of spent.keys()) if (matches(owner)) spent.delete(owner);
  };

  /** When the gate began to wait for a target that it cannot move, if it is doing that. */
  let gateWaitsSince: Date | null = null;
  const boundGatesWait = ({ result }: Lane) => {
    if (isConclusive(result!)) gateWaitsSince = null;
    if (!isFailure(result!) || responseTo(result.code) !== "wait") return;
    gateWaitsSince ??= world.now;
    const isOverdue = world.now > later(gateWaitsSince, world.run.settings.limits.wait);
    const hasStopped = world.run.halt !== null || !isWorking(world.run.status.state);
    assert(!isOverdue || hasStopped, "the gate has waited for the target for longer than limits.wait");
  };

  const countFailures = (lane: Lane) => {
    const result = lane.result!;
    if (lane.isOutdated && lane.owner.match(/^(attempt|seat|candidate):/)) return;
    // These two have a budget of their own, for an outage that lasts longer than a simulation.
    if (lane.kind === "poll" || (lane.kind === "deliver" && result.code !== "merge.conflict")) return;
    if (lane.kind === "land") boundGatesWait(lane);
    // Each sitting of a panel is bounded by itself.
    if (result.code === "passed") forget((owner) => owner.startsWith("seat:") && owner.endsWith(lane.owner));
    const owner = lane.task !== null || ownsGateLanes(lane.owner) ? lane.owner : lane.kind === "publish" ? FORGE : DUTY;
    if (owner === FORGE && isFailure(result) && hasNews) return void (hasNews = false);
    // An amendment may have dropped that duty, and the lane's result with it.
    if (owner === DUTY && lane.stopRequested && isFailure(result)) return void spent.delete(DUTY);
    if (owner === DUTY && result.code === "review.rejected") {
      assert((finalRejections += 1) <= MOST_FINAL_REJECTIONS, "the final review never gives up");
      spent.delete(DUTY);
    } else if (isFailure(result)) spend(owner, lane, responseTo(result.code));
    else if (lane.task === null || result.code === "planned") spent.delete(owner);
  };

  noteLimits(world.run);
  return {
    name: "everything-is-bounded",
    decided({ run, lanes, verdicts, events }) {
      noteLimits(run);
      for (const lane of lanes.filter(({ state }) => state === "ended")) countFailures(lane);
      // The gate or a panel refuses a task in a lane that is not the task's own.
      for (const { attempt, judge, failure } of verdicts) {
        // A person who asks for a round renews the budgets.
        if (judge === "forge" && failure?.code === "review.rejected") forget((owner) => owner.endsWith(attempt!));
        else if (
          attempt === null ||
          failure === null ||
          judge === "panelist" ||
          lanes.some(({ owner, result }) => owner === attempt && result?.code === failure.code)
        )
          continue;
        else spend(attempt, { kind: "land" }, responseTo(failure.code));
      }
      // News earns publishing one more try, even after it has given up.
      if (events.some(({ type }) => /^(task|run)\./.test(type))) hasNews = true;
      for (const { type, task } of events.filter(({ actor }) => actor === "person")) {
        forget((owner) => ownsGateLanes(owner) || owner === DUTY || owner === FORGE);
        if (type === "task.pending") forget((owner) => owner.includes(`attempt:${task}:`));
        finalRejections = 0;
        gateWaitsSince = null;
      }
      assert(run.tally.lanesSpent <= allowed.get("lanes")!, `the run has spent ${run.tally.lanesSpent} lanes`);
      if ((run.usage.cost_usd ?? 0) >= (run.settings.limits.cost_usd ?? Infinity)) {
        const spending = world.liveLanes.find(({ station, stopRequested }) => station !== "land" && !stopRequested);
        assert(!spending, `the run is over its cost, but ${spending?.id} goes on`);
      }
      if (events.length > 0) requireReasons(world);
    },
    ended: () => assert(isFinished(world.run.status.state), `the run has not settled: it is ${world.run.status.state}`),
  };
}
