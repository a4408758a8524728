import { asksReviewAgent, type ReviewAssignment, type Success } from "@laneway/domain";
import { changedPaths, MARKERS } from "../world/git.ts";
import { filesIn, passes } from "../world/project.ts";
import { fail, type Job, type Steps } from "./job.ts";

/** A model of apps/reviewer/src/review. */
export function* review(job: Job, { task, change, settings, evidence }: ReviewAssignment): Steps<Success> {
  const { git, weather } = job.world;
  yield* job.reachRemote();
  const [base, work] = [git.tree(change.base), git.tree(change.work)];
  const changed = changedPaths(base, work);
  if (changed.some((path) => !filesIn(task.scope).includes(path))) fail("scope.violation");
  if (changed.some((path) => work[path] === MARKERS)) fail("merge.conflict");
  if (!passes(work, [...settings.checks, ...task.checks]))
    fail("check.failed", { systemic: !passes(base, settings.checks) });

  if (asksReviewAgent(task.risk, evidence)) {
    yield* job.runAgent(["review.no_verdict", "review.no_verdict", "agent.timeout"]);
    if (weather.strikes("rejection")) fail("review.rejected", { findings: [{ message: "Not like that." }] });
  }
  job.world.observe("accepted", task.id, change.work);
  return { code: "accepted", summary: null };
}
