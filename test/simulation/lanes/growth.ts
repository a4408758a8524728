import {
  sha256,
  type BuildAssignment,
  type FinalReviewAssignment,
  type PlanAssignment,
  type Success,
  type TaskSpec,
} from "@laneway/domain";
import { filesIn } from "../world/project.ts";
import { randomScope, randomTasks } from "../world/random-plan.ts";
import { fail, type Job, type Steps } from "./job.ts";

// Agents that change the plan, or only read. In a storm they also name tasks that make a cycle, or do not exist.

function anyTasks({ world: { random, weather, tasks } }: Job): string[] {
  if (weather.calm) return [];
  const ids = tasks.map(({ id }) => id);
  return random.chance(0.1) || ids.length === 0 ? ["nowhere"] : [random.pick(ids)];
}

/** They lie inside the task's scope, unless the agent blunders. */
function partsOf(job: Job, task: TaskSpec) {
  const { random, weather } = job.world;
  return randomTasks(random, `${job.lease.lane}.`, random.between(1, 3), anyTasks(job)).map((part) => ({
    ...part,
    scope: weather.strikes("badEdit") ? part.scope : random.pick([undefined, [random.pick(filesIn(task.scope))]]),
  }));
}

/** A builder's finding that the plan is wrong. */
export function requestGrowth(job: Job, { task }: BuildAssignment): Success {
  const { random } = job.world;
  return random.pick<() => Success>([
    () => ({ code: "split", tasks: partsOf(job, task), summary: null }),
    () => ({ code: "needs_dependency", dependencies: anyTasks(job) }),
    () => ({ code: "needs_scope", scope: randomScope(random) }),
  ])();
}

export function* plan(job: Job, { replan }: PlanAssignment): Steps<Success> {
  const { random } = job.world;
  yield* job.runAgent(["agent.failed", "agent.timeout"]);
  if (replan === null) {
    const existing = job.world.tasks.length > 0 || random.chance(0.3) ? anyTasks(job) : [];
    return {
      code: "planned",
      tasks: randomTasks(random, `${job.lease.lane}.`, random.between(1, 4), existing),
      summary: null,
    };
  }
  const parts = partsOf(job, replan.task);
  const rewritten = { ...parts[0], id: replan.task.id, mode: "change" };
  return { code: "planned", tasks: random.pick([parts, [rewritten]]), summary: null };
}

export function* advise(job: Job): Steps<Success> {
  yield* job.runAgent(["agent.failed", "agent.idle"]);
  return { code: "answered", answer: { text: "Yes.", length: 4, digest: sha256("Yes."), cut: false } };
}

export function* finalReview(job: Job, { commit }: FinalReviewAssignment): Steps<Success> {
  yield* job.runAgent(["review.no_verdict"]);
  if (job.world.weather.strikes("finalRejection")) fail("review.rejected", { findings: [{ message: "More." }] });
  job.world.observe("acceptedWhole", commit);
  return { code: "accepted", summary: null };
}

export function* curate(job: Job): Steps<Success> {
  yield* job.runAgent(["agent.failed"]);
  return { code: "curated", lessons: job.world.weather.strikes("badEdit") ? ["not a lesson"] : [] };
}
