import { wordLesson, type Lesson } from "@laneway/domain";
import { table } from "../terminal/layout.ts";
import { colors } from "../terminal/output.ts";
import { plainLine } from "../terminal/plain-text.ts";

const STATES: Lesson["state"][] = ["active", "quarantined", "retired"];

export function lessonsView(lessons: readonly Lesson[]): string {
  if (lessons.length === 0) return "No lessons yet. Runs learn and use them when their plan sets `lessons: true`.";
  const rows = lessons
    .toSorted((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state) || b.strength - a.strength)
    .map((lesson) => [
      lesson.id,
      lesson.state,
      `${lesson.strength}×`,
      lesson.roles.join(","),
      plainLine(wordLesson(lesson)) + (lesson.why === null ? "" : colors.dim(` ${lesson.why}`)),
    ]);
  return table([["ID", "STATE", "LEARNT", "ROLES", "LESSON"].map(colors.dim), ...rows]).join("\n");
}
