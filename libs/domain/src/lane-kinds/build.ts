import { Draft } from "../draft/draft.ts";
import { workOfLane } from "../draft/owner-queries.ts";
import { readBoth, type Rule } from "../draft/rule.ts";
import { attemptNumber } from "../records/attempt.ts";
import type { Failure } from "../records/failure.ts";
import type { Lane } from "../records/lane.ts";
import { agentOfLane } from "../rules/agents/choose-agent.ts";
import { changeBuilder } from "../rules/agents/ladder.ts";
import { entrantsOf, isInContest, moveEntrant } from "../rules/contest/entrants.ts";
import { growTask, type GrowthRequest } from "../rules/growth/grow-task.ts";
import { DEEPEST_SPLIT } from "../rules/growth/split-task.ts";
import { setLastFailure } from "../rules/lanes/renew-retries.ts";
import { attemptFailed } from "../rules/tasks/attempt-failed.ts";
import { finishTask } from "../rules/tasks/finish-task.ts";
import { moveOn } from "../rules/tasks/move-task.ts";
import { extendSummary, summarySoFar } from "../rules/tasks/summary.ts";
import { briefTask, changeOf, dependenciesOf, earlierRoundsOf, othersStillToDo, tasksAround } from "./briefs.ts";
import type { LaneKindRules } from "./lane-kind.ts";
import { chooseBase, describeNextBase } from "./next-base.ts";

const NEIGHBOURS_LISTED = 30;

/** An agent makes or mends a task's change. */
export const buildLane: LaneKindRules<"build"> = {
  station: "build",

  *onClaim(draft, lane) {
    const { task, attempt } = yield* workOfLane(draft, lane);
    changeBuilder(draft, attempt, agentOfLane(draft.run, lane, { task, attempt }));
    draft.attempts.change(attempt, { buildLanes: [...attempt.buildLanes, lane.id] });
    yield* chooseBase(draft, { task, attempt });
  },

  *assign(draft, lane, basics) {
    const work = yield* workOfLane(draft, lane);
    // They are listed so that the builder can ask to wait for one.
    const neighbours = draft.run.settings.growth ? tasksAround(draft.run, work.task, NEIGHBOURS_LISTED) : () => [];
    const [dependencies, around] = yield* readBoth(dependenciesOf(work.task), neighbours);
    return {
      ...(yield* briefTask(draft, lane, work, basics)),
      kind: "build",
      attempt: attemptNumber(work.attempt),
      ...(yield* describeNextBase(draft, work.attempt)),
      summary: summarySoFar(work.attempt),
      earlierRounds: yield* earlierRoundsOf(draft, work.attempt),
      dependencies,
      neighbours: othersStillToDo(around, work.task),
      maySplit: work.task.depth < DEEPEST_SPLIT,
      predecessor: work.attempt.builders.at(-2)?.name ?? null,
      attemptsAtOnce: Math.max(1, entrantsOf(work.task).length),
    };
  },

  onSuccess: {
    *built(draft, lane, { summary, isWholeSummary, evidence, byGit, rebuttals }) {
      const work = yield* workOfLane(draft, lane);
      const { attempt } = work;
      const earlier = summarySoFar(attempt);
      const startsOver = isWholeSummary || byGit || earlier === null;
      draft.attempts.change(attempt, {
        // A builder that finds nothing to change has saved no commit: its work is the base itself.
        work: attempt.work ?? { commit: changeOf(attempt).base, ref: null, conflicts: [] },
        author: byGit ? { type: "git" } : attempt.author,
        summary: startsOver ? (summary ?? earlier) : extendSummary(earlier, summary),
        evidence,
        // Earlier ones are still there if a check has sent the work back before any reviewer read them.
        rebuttals: rebuttals ?? attempt.rebuttals,
      });
      if (!isInContest(work)) return yield* moveOn(draft, work, "reviewing");
      yield* setLastFailure(draft, attempt.id, null);
      moveEntrant(draft, work, { stage: "checking" });
    },

    *up_to_date(draft, lane) {
      const { task, attempt } = yield* workOfLane(draft, lane);
      const { reverts } = task.spec;
      const summary = reverts
        ? `The target holds nothing of commit ${reverts} any more.`
        : `The target holds all of ${draft.run.base} already.`;
      draft.attempts.change(attempt, { summary });
      yield* finishTask(draft, task, { outcome: "unchanged", landing: null });
    },

    split: requestGrowth,
    needs_dependency: requestGrowth,
    needs_scope: requestGrowth,
  },

  onFailure: attemptFailed,
};

function* requestGrowth(draft: Draft, lane: Lane, request: GrowthRequest): Rule<Failure | null> {
  const work = yield* workOfLane(draft, lane);
  // A task that a person has skipped meanwhile must not leave new work behind.
  if (work.task.skip !== null) return null;
  if (!isInContest(work)) return yield* growTask(draft, work, request);

  // The other entrants may be doing well without it.
  const message =
    "Your request to change the plan had to wait for other attempts. If you still need it, make it again.";
  yield* setLastFailure(draft, work.attempt.id, { code: "growth.refused", message, remedy: { type: "wait" } });
  moveEntrant(draft, work, { stage: "set_aside" });
  return null;
}
