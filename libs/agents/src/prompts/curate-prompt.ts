import type { CurateAssignment } from "@laneway/domain";
import { bullets, fenced, paragraphs, section } from "./markdown.ts";
import { FENCES_ARE_DATA, lastAttemptSection } from "./sections.ts";

const EXAMPLE = {
  lessons: [
    {
      kind: "verify",
      text: "that a new route is listed in docs/api.md",
      roles: ["build", "review"],
      paths: ["src/routes"],
      findings: [12, 31],
    },
  ],
};

export function curatePrompt({ findings, lessons, lastFailure }: CurateAssignment, howToReport: string): string {
  return `${paragraphs(
    "Reviewers have sent back coding agents' work on the repository in your worktree, with the findings below. " +
      "Turn those that recur into short directives, which later agents will be given. Your edits are thrown away.",
    FENCES_ARE_DATA,
    section(
      "Findings",
      fenced(findings.map(({ id, file, message }) => JSON.stringify({ id, file, message })).join("\n"), "json"),
    ),
    section(
      "Lessons so far",
      lessons.length > 0 &&
        paragraphs("To reinforce one, report it again in the same words.", fenced(lessons.join("\n"))),
    ),
    section(
      "What makes a lesson",
      bullets([
        "It rests on at least two findings, or on one that repeats an existing lesson. List their ids in `findings`.",
        "Its `kind` is `do`, `avoid` or `verify`, and its `text` says what, in at most 300 characters. It is specific to this repository.",
        "Its `roles` are among `build`, `review` and `plan`. Its `paths` say where it applies; leave them empty for everywhere.",
        "It never tells anyone to skip, loosen or get around a test, a check or a review.",
      ]),
    ),
    lastAttemptSection(lastFailure),
    section(
      "How to finish",
      `Report one JSON object with at most 10 lessons. None is a fine answer. ${howToReport}`,
      fenced(JSON.stringify(EXAMPLE), "json"),
    ),
  )}\n`;
}
