import { Draft } from "../../draft/draft.ts";
import { read, type Rule } from "../../draft/rule.ts";
import type { Lesson, LessonRole } from "../../records/lesson.ts";
import { scopesOverlap } from "../../scope/scope.ts";

const MOST_LESSONS = 8;
/** The prompt's heading and bullets fit in what is left of 2,000. */
const MOST_CHARS = 1800;
const VERBS = { do: "Do", avoid: "Avoid", verify: "Verify" };

export function wordLesson({ kind, text, paths }: Lesson): string {
  return `${VERBS[kind]}: ${text}${paths.length > 0 ? ` (in ${paths.join(", ")})` : ""}`;
}

/** Those about these very paths come first, then those learnt most often. */
export function mostRelevant(lessons: readonly Lesson[], role: LessonRole, scope: readonly string[]): string[] {
  const ranked = lessons
    .filter(
      ({ state, roles, paths }) =>
        state === "active" && roles.includes(role) && (paths.length === 0 || scopesOverlap(paths, scope)),
    )
    .toSorted((a, b) => Number(b.paths.length > 0) - Number(a.paths.length > 0) || b.strength - a.strength);
  const chosen: string[] = [];
  for (const line of ranked.map(wordLesson)) {
    if (chosen.length < MOST_LESSONS && chosen.join("").length + line.length <= MOST_CHARS) chosen.push(line);
  }
  return chosen;
}

export function* lessonsFor(draft: Draft, role: LessonRole, scope: readonly string[]): Rule<string[]> {
  return draft.run.settings.lessons ? mostRelevant(yield* read((source) => source.lessons()), role, scope) : [];
}
