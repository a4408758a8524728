import { isFinished, isPerTask, stationSchema } from "@laneway/domain";
import { blameHasEvidence } from "./checkers/blame-has-evidence.ts";
import { buildsOnWhatLands } from "./checkers/builds-on-what-lands.ts";
import { chainIsSound } from "./checkers/chain-is-sound.ts";
import { Violation, type Objection } from "./checkers/checker.ts";
import { constraints } from "./checkers/constraints.ts";
import { correctionsHold } from "./checkers/corrections-hold.ts";
import { doubtHolds } from "./checkers/doubt-holds.ts";
import { eventIds } from "./checkers/event-ids.ts";
import { everyVerdict } from "./checkers/every-verdict.ts";
import { everythingIsBounded } from "./checkers/everything-is-bounded.ts";
import { finishedIsFinal } from "./checkers/finished-is-final.ts";
import { forgeIsTold } from "./checkers/forge-is-told.ts";
import { inheritedChecks } from "./checkers/inherited-checks.ts";
import { landsOnce } from "./checkers/lands-once.ts";
import { pullRequestsHold } from "./checkers/pull-requests-hold.ts";
import { rightAgent } from "./checkers/right-agent.ts";
import { scopesAreKept } from "./checkers/scopes-are-kept.ts";
import { tallies } from "./checkers/tallies.ts";
import { targetIsGreen } from "./checkers/target-is-green.ts";
import { workSurvives } from "./checkers/work-survives.ts";
import { HOUR, MINUTE } from "./world/agenda.ts";
import { Maintainers } from "./world/maintainers.ts";
import { People } from "./world/people.ts";
import { withRandomJudging } from "./world/random-judging.ts";
import { randomPlan, withPullRequests } from "./world/random-plan.ts";
import { Random } from "./world/random.ts";
import { Scheduler } from "./world/scheduler.ts";
import { Worker } from "./world/worker.ts";
import { World } from "./world/world.ts";

const PROMISES = [
  targetIsGreen,
  landsOnce,
  scopesAreKept,
  workSurvives,
  doubtHolds,
  everyVerdict,
  rightAgent,
  everythingIsBounded,
  inheritedChecks,
  buildsOnWhatLands,
  blameHasEvidence,
  correctionsHold,
  pullRequestsHold,
];
const BOOKKEEPING = [tallies, chainIsSound, eventIds, finishedIsFinal, constraints, forgeIsTold];

const LONGEST_STORM_MS = 30 * MINUTE;
const LONGEST_CALM_MS = 4 * HOUR;
/** Longer than any message or push is delayed. */
const AFTERMATH_MS = 6 * MINUTE;

export interface Outcome {
  seed: number;
  world: World;
  /** Those of the first step at which there were any. */
  objections: Objection[];
}

function populate(seed: number, only?: string): World {
  const random = new Random(seed);
  const judged = seed % 4 === 0 ? withRandomJudging(random, randomPlan(random)) : randomPlan(random);
  const plan = seed % 7 === 3 ? withPullRequests(random, judged) : judged;
  const submission = { id: `r${seed}`, plan, repo: "/srv/shop.git", submittedBy: "person" };
  const world = new World(random, submission);
  const checkers = [...PROMISES, ...BOOKKEEPING].map((checker) => checker(world));
  world.checkers.push(...checkers.filter(({ name }) => only === undefined || name === only));
  const scheduler = new Scheduler(world);
  for (const station of stationSchema.options) {
    for (let count = random.between(1, 4); count > 0; count -= 1)
      scheduler.subscribers.push(new Worker(world, scheduler, station, `${station}-${count}`));
  }
  // As in the middle of an upgrade.
  for (const station of random.chance(0.15) ? (["review", "land"] as const) : [])
    scheduler.subscribers.push(new Worker(world, scheduler, station, `released-${station}`, true));
  new People(world).start();
  if (isPerTask(plan)) {
    // A real worker's slot is free while a poll waits.
    scheduler.subscribers.push(new Worker(world, scheduler, "land", "poller"));
    new Maintainers(world).start();
  }
  return world;
}

/** One run through a storm, and then through a calm in which it has to settle. `only` names the one checker to watch. */
export function simulate(seed: number, only?: string): Outcome {
  const world = populate(seed, only);
  const { agenda, random, weather } = world;
  const hasEnded = () => isFinished(world.run.status.state);
  try {
    agenda.runFor(random.between(MINUTE, LONGEST_STORM_MS), hasEnded);
    weather.calm = true;
    world.note("weather", "calms down");
    agenda.runFor(LONGEST_CALM_MS, hasEnded);
    agenda.runFor(AFTERMATH_MS);
    world.observe("ended");
    return { seed, world, objections: [] };
  } catch (error) {
    const crash = { checker: "crash", message: (error as Error).stack ?? String(error) };
    return { seed, world, objections: error instanceof Violation ? error.objections : [crash] };
  }
}

export function describeOutcome({ seed, world, objections }: Outcome, traceLines = Infinity): string {
  const { tasks, parallel, gate, shared, approval, limits, breaker } = world.submission.plan;
  return [
    `plan ${JSON.stringify({ parallel, gate, shared, approval, limits, breaker })}`,
    ...tasks.map(
      ({ id, risk, scope, depends_on }) => `  ${id}: ${risk}, in ${scope.join(" ")}, after [${depends_on.join(" ")}]`,
    ),
    ...world.trace.slice(-traceLines),
    ...objections.map(({ checker, message }) => `Seed ${seed} fails ${checker}: ${message}`),
    `Replay it with: pnpm simulate --seed ${seed}`,
  ].join("\n");
}
