import {
  agentName,
  asksReviewAgent,
  hasReviewer,
  inScope,
  type Concern,
  type PanelReviewAssignment,
  type PickAssignment,
  type ReviewAssignment,
  type Success,
} from "@laneway/domain";
import { changedPaths, MARKERS } from "../world/git.ts";
import { filesIn, passes } from "../world/project.ts";
import { hasRandomJudging } from "../world/random-judging.ts";
import { firstFlake } from "./flakes.ts";
import { fail, type Job, type Steps } from "./job.ts";

/** A model of apps/reviewer/src/review. */
export function* review(job: Job, assignment: ReviewAssignment): Steps<Success> {
  const { task, change, settings, doubts, isChecksOnly } = assignment;
  const { git, weather } = job.world;
  yield* job.reachRemote();
  const [base, work] = [git.tree(change.base), git.tree(change.work)];
  const changed = changedPaths(base, work);
  if (changed.some((path) => !filesIn(task.scope).includes(path))) fail("scope.violation");
  if (changed.some((path) => work[path] === MARKERS)) fail("merge.conflict");
  if (assignment.isWritingTests) return weather.strikes("badEdit") ? fail("proof.missing") : { code: "passed" };
  if (!passes(work, [...settings.checks, ...task.checks]))
    fail("check.failed", { systemic: !passes(base, settings.checks) });
  const concerns = newConcerns(job, assignment, changed);
  if (concerns.length > 0) return { code: "doubted", flakes: [], concerns, tasks: [] };

  if (asksReviewAgent(assignment) && !isChecksOnly) {
    yield* askAgent(job, assignment);
  } else if (hasReviewer(task, settings) && doubts.length === 0) {
    const flake = firstFlake(job.world);
    if (flake) return { code: "doubted", flakes: [flake], tasks: [] };
  }
  job.world.observe("accepted", task.id, change.work);
  return isChecksOnly ? { code: "passed" } : { code: "accepted", summary: null };
}

export function* panelReview(job: Job, assignment: PanelReviewAssignment): Steps<Success> {
  yield* job.reachRemote();
  yield* askAgent(job, assignment);
  return { code: "accepted", summary: null };
}

export function* pick(job: Job, { choices }: PickAssignment): Steps<Success> {
  yield* job.runAgent(["review.no_verdict"]);
  return { code: "picked", choice: job.world.random.between(0, choices.length) || null, summary: null };
}

function newConcerns({ world }: Job, assignment: ReviewAssignment, changed: string[]): Concern[] {
  const { settings, concerns, task, change } = assignment;
  if (!hasRandomJudging(settings) || concerns.length > 0) return [];
  const [tests, guarded] = [settings.tests!, settings.protect!].map((paths) =>
    changed.filter((path) => inScope(paths, path)),
  );
  const found: Concern[] = guarded!.length > 0 ? [{ type: "protected", files: guarded! }] : [];
  if (tests!.length === 0) return found;
  world.observe("weakened", task.id, change.work);
  return [...found, { type: "weakened", files: tests!, edits: "", message: "Red.", output: "", isHidden: false }];
}

function* askAgent(job: Job, assignment: ReviewAssignment | PanelReviewAssignment): Steps {
  const { world } = job;
  const { task, change, agent, doubts, rebuttals, concerns } = assignment;
  yield* job.runAgent(["review.no_verdict", "review.no_verdict", "agent.timeout"]);
  const isStubborn = rebuttals.length > 0 && !world.weather.calm && world.random.chance(0.7);
  if (isStubborn || world.weather.strikes("rejection")) {
    const disputes = rebuttals.map((rebuttal) => ({ ...rebuttal, answer: null }));
    fail("review.rejected", { findings: [{ message: "Not like that." }], disputes });
  }
  world.observe("agreed", { task: task.id, work: change.work, agent: agentName(agent), concerns });
  if (doubts.length === 0) return;
  world.isFlakeKnown = true;
  world.observe("dismissedDoubts", task.id);
}
