import { workOfLane } from "../draft/owner-queries.ts";
import { known } from "../known.ts";
import { agentOf, type Attempt } from "../records/attempt.ts";
import type { ResultOf } from "../records/lane-result.ts";
import { attemptFailed } from "../rules/tasks/attempt-failed.ts";
import { extendSummary, summarySoFar } from "../rules/tasks/summary.ts";
import { moveOn, parkTask } from "../rules/tasks/move-task.ts";
import { saveWork } from "../rules/tasks/save-work.ts";
import { briefTask } from "./briefs.ts";
import type { LaneKindRules } from "./lane-kind.ts";
import { chooseBase, describeNextBase } from "./next-base.ts";

const MOST_PEOPLE = 20;

/** Makes a person's commit the task's work, in place of a builder. It runs no agent. */
export const adoptLane: LaneKindRules<"adopt"> = {
  station: "build",

  *onClaim(draft, lane) {
    const { task, attempt } = yield* workOfLane(draft, lane);
    draft.attempts.change(attempt, { buildLanes: [...attempt.buildLanes, lane.id] });
    yield* chooseBase(draft, { task, attempt });
  },

  *assign(draft, lane, basics) {
    const work = yield* workOfLane(draft, lane);
    return {
      ...(yield* briefTask(draft, lane, work, basics)),
      kind: "adopt",
      ...(yield* describeNextBase(draft, work.attempt)),
      handedIn: commitHandedIn(work.attempt),
    };
  },

  onSuccess: {
    *adopted(draft, lane, result) {
      const { task, attempt } = yield* workOfLane(draft, lane);
      const isOnlyMoved = attempt.author?.type === "person" && attempt.handedIn === attempt.work?.commit;
      if (!isOnlyMoved) draft.attempts.change(attempt, withContribution(attempt, result));
      // The review still looks for markers in the paths that were in conflict when the person took the work.
      saveWork(draft, attempt, lane, { ...result.work, conflicts: [...(attempt.work?.conflicts ?? [])] });
      draft.attempts.change(attempt, { handedIn: null });
      yield* moveOn(draft, { task, attempt }, "reviewing");
    },
  },

  *onFailure(draft, lane, setback) {
    if (setback.next !== "give_up") return yield* attemptFailed(draft, lane, setback);
    const { task, attempt } = yield* workOfLane(draft, lane);
    draft.attempts.change(attempt, { handedIn: null });
    parkTask(draft, task, { ...setback.reason, remedy: { type: "hand_in", task: task.id } });
  },
};

function commitHandedIn({ task, handedIn }: Attempt): string {
  return known(handedIn, `the commit that was handed in for task ${task}`);
}

/** A person may hand in several times, and after a rebase the same commits come again. */
function withContribution(attempt: Attempt, { people, summary, trailers }: ResultOf<"adopted">): Partial<Attempt> {
  return {
    author: { type: "person", commit: commitHandedIn(attempt), trailers, agent: agentOf(attempt) },
    people: [...attempt.people.filter((person) => !people.includes(person)), ...people].slice(-MOST_PEOPLE),
    summary: extendSummary(summarySoFar(attempt), summary),
    evidence: null,
    rebuttals: [],
  };
}
