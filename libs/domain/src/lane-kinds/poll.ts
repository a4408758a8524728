import { Draft } from "../draft/draft.ts";
import { attemptOf, attemptsOf } from "../draft/owner-queries.ts";
import { livePullRequests } from "../draft/pull-request-queries.ts";
import type { Rule } from "../draft/rule.ts";
import { findTask, findTasks } from "../draft/task-queries.ts";
import { known } from "../known.ts";
import type { Followed, PolledPull } from "../protocol/pull-request-assignments.ts";
import type { TaskPullRequest } from "../records/task-pull-request.ts";
import { forgetFailures } from "../rules/lanes/renew-retries.ts";
import { isWaitingAtForge } from "../rules/pull-requests/owed-delivery.ts";
import { takeReading } from "../rules/pull-requests/take-reading.ts";
import { parkRun } from "../rules/run/halt.ts";
import { refsOf } from "./batch-entries.ts";
import { changeOf } from "./briefs.ts";
import { FORGE_DEFERRALS } from "./deliver.ts";
import type { LaneKindRules } from "./lane-kind.ts";

/**
 * Reads all of the run's open pull requests, again and again, until it has news. It takes no slot in between. It is the
 * only lane that learns of a merge, so the target's head that comes with one is never older than the one before.
 */
export const pollLane: LaneKindRules<"poll"> = {
  station: "land",
  limits: { deferrals: FORGE_DEFERRALS },

  *assign(draft, lane, basics) {
    const now = known(lane.claimedAt, "the time of the claim").getTime();
    const timeOf = ({ readAt }: TaskPullRequest): number => readAt?.getTime() ?? 0;
    const live = (yield* livePullRequests(draft)).filter((pull) => pull.status.state !== "opening" || pull.isWithdrawn);
    // One read for all of them, in place of one for each.
    yield* attemptsOf(
      draft,
      yield* findTasks(
        draft,
        live.map(({ task }) => task),
      ),
    );

    const pulls: PolledPull[] = [];
    for (const pull of live.toSorted((a, b) => timeOf(a) - timeOf(b))) {
      const { task, branch, status, number, head: knownHead, isWithdrawn } = pull;
      const followed = yield* followedOf(draft, pull, now);
      const isEnding = status.state === "ending";
      pulls.push({
        task,
        branch,
        number: status.state === "opening" ? null : number,
        knownHead,
        isWithdrawn,
        isEnding,
        followed,
      });
    }
    const lastReadAt = Math.max(0, ...live.map(timeOf));
    const head = known(draft.run.head, "the target's head");
    return { ...basics, kind: "poll", head, pulls, readAgoMs: lastReadAt === 0 ? null : now - lastReadAt };
  },

  onSuccess: {
    *polled(draft, lane, { head, readings }) {
      draft.changeRun({ head });
      // Ends come first, since they change what the other pull requests stand on.
      const ends = readings.filter(({ ending }) => ending !== undefined);
      for (const reading of new Set([...ends, ...readings])) yield* takeReading(draft, lane, reading);
      yield* forgetFailures(draft, lane.owner);
    },
  },

  *onFailure(draft, _lane, { next, reason }) {
    if (next !== "retry") yield* parkRun(draft, "nothing", reason);
  },
};

function* followedOf(draft: Draft, pull: TaskPullRequest, now: number): Rule<Followed | null> {
  const task = yield* findTask(draft, pull.task);
  if (!(yield* isWaitingAtForge(draft, task, pull))) return null;
  const attempt = yield* attemptOf(draft, task);
  const { stamp, triedAgainst, obstacle } = pull;
  return {
    into: known(pull.base, "the pull request's base"),
    base: changeOf(attempt).base,
    heard: [...pull.heard],
    stamp,
    triedAgainst,
    obstacle,
    pushedAgoMs: now - known(pull.pushedAt, "the time of the push").getTime(),
    mayMerge: draft.run.settings.merge === "auto" && task.openDependencies === 0,
    refs: refsOf(attempt),
  };
}
