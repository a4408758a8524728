import { read } from "../draft/rule.ts";
import { responseTo } from "../records/failure.ts";
import { finishDuty } from "../rules/duties/next-duty.ts";
import { describeMistakes } from "../rules/growth/agent-tasks.ts";
import { keepLessons, LARGEST_BATCH } from "../rules/lessons/curate.ts";
import { wordLesson } from "../rules/lessons/relevant.ts";
import { briefRun } from "./briefs.ts";
import type { LaneKindRules } from "./lane-kind.ts";

const LESSONS_LISTED = 50;

/** An agent turns findings that recur into lessons. */
export const curateLane: LaneKindRules<"curate"> = {
  station: "build",

  *assign(draft, lane, basics) {
    const lessons = (yield* read((source) => source.lessons())).filter(({ state }) => state === "active");
    return {
      ...(yield* briefRun(draft, lane, basics)),
      kind: "curate",
      findings: yield* read((source) => source.pastFindings(LARGEST_BATCH)),
      lessons: lessons.slice(0, LESSONS_LISTED).map(wordLesson),
    };
  },

  onSuccess: {
    *curated(draft, _lane, { lessons }) {
      const mistakes = yield* keepLessons(draft, lessons);
      if (mistakes.length === 0) return yield* finishDuty(draft, "curate");
      const message = describeMistakes("The other lessons have been kept. Send only these again:", mistakes);
      return { code: "agent.failed", message };
    },
  },

  /** Lessons are a by-product, which no run waits or parks for. Their findings stay for the next run. */
  *onFailure(draft, _lane, { next, failure }) {
    if (next !== "retry" || responseTo(failure.code) === "hold_agent") yield* finishDuty(draft, "curate");
  },
};
