import type { PublishAssignment, Success } from "@laneway/domain";
import { SECOND } from "../world/agenda.ts";
import { fail, type Job, type Steps } from "./job.ts";

/** A model of apps/reviewer/src/forge/publish.ts. A lane that has been lost sends nothing more. */
export function* publish(job: Job, { comments, pullRequest }: PublishAssignment): Steps<Success> {
  const { random, weather } = job.world;
  yield* job.spend(5 * SECOND);
  job.stopIfAsked();
  if (weather.strikes("forgeDown")) fail(random.pick(["forge.unreachable", "forge.unreachable", "forge.refused"]));
  job.world.observe("published", job.lease.lane, comments, pullRequest);
  return { code: "published", pullRequest: pullRequest && "https://forge.example/pulls/1" };
}

export function* triage(job: Job): Steps<Success> {
  yield* job.runAgent(["worker.failed"]);
  const fixed = { verdict: "fixed", evidence: "It is so.", commit: job.world.git.main } as const;
  return { code: "triaged", triage: job.world.random.chance(0.4) ? fixed : { verdict: "open", summary: null } };
}
