import { findAttempts, verdictsOn, workOfLane } from "../draft/owner-queries.ts";
import { concernsAbout } from "../records/verdict.ts";
import { declareWinner } from "../rules/contest/close-contest.ts";
import { entrantsOf } from "../rules/contest/entrants.ts";
import { parkRun } from "../rules/run/halt.ts";
import type { Entrant, Task } from "../records/task.ts";
import { briefTask, changeOf } from "./briefs.ts";
import type { LaneKindRules } from "./lane-kind.ts";

const REASON_CHARS = 1000;

/** The review agent picks the best of the attempts that have passed their checks. That one is then reviewed as usual. */
export const pickLane: LaneKindRules<"pick"> = {
  station: "review",

  *assign(draft, lane, basics) {
    const work = yield* workOfLane(draft, lane);
    const ids = choicesIn(work.task).map(({ attempt }) => attempt);
    const choices = [];
    for (const attempt of yield* findAttempts(draft, ids)) {
      const change = changeOf(attempt);
      const concerns = concernsAbout(yield* verdictsOn(draft, attempt.id), change.work);
      choices.push({ change, summary: attempt.summary, evidence: attempt.evidence, concerns });
    }
    return { ...(yield* briefTask(draft, lane, work, basics)), kind: "pick", choices };
  },

  onSuccess: {
    *picked(draft, lane, { choice, summary }) {
      const { task } = yield* workOfLane(draft, lane);
      const chosen = choicesIn(task)[(choice ?? 0) - 1] ?? null;
      const why = chosen ? "The review agent has picked it." : "The review agent has no preference.";
      yield* declareWinner(draft, task, chosen, `${why} ${summary?.slice(0, REASON_CHARS) ?? ""}`.trim());
    },
  },

  /** A pick approves nothing, so the task need not wait for a person if there is none. */
  *onFailure(draft, lane, setback) {
    if (setback.next === "park_run") return yield* parkRun(draft, setback.stops, setback.reason);
    if (setback.next === "retry") return;
    const { task } = yield* workOfLane(draft, lane);
    yield* declareWinner(draft, task, null, `The review agent has picked none. ${setback.reason.message}`);
  },
};

function choicesIn(task: Task): Entrant[] {
  return entrantsOf(task).filter(({ stage }) => stage === "passed");
}
