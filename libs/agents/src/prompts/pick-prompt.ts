import { known, type PickAssignment } from "@laneway/domain";
import { fenced, paragraphs, section } from "./markdown.ts";
import type { ShownChange } from "./review-prompt.ts";
import { FENCES_ARE_DATA, goalSection, lastAttemptSection, lessonsSection, taskSection } from "./sections.ts";

/** `shown` has the change of each choice, in order. */
export function pickPrompt(assignment: PickAssignment, shown: readonly ShownChange[], howToReport: string): string {
  const { choices } = assignment;
  return `${paragraphs(
    `${choices.length} coding agents have each done the task below, apart from one another, and each result has passed the checks. Pick the best. ` +
      "It is then reviewed on its own, and the others are dropped. The worktree holds the code from before the task. Your own edits are thrown away.",
    FENCES_ARE_DATA,
    goalSection(assignment.settings),
    taskSection(assignment),
    lessonsSection(assignment.lessons),
    ...choices.map((choice, index) => choiceSection(index + 1, choice, known(shown[index], "a choice's change"))),
    lastAttemptSection(assignment.lastFailure),
    section(
      "Your pick",
      "Ask first which does all that the task asks and is correct at its edges, then which has the better tests, and then which is the simpler. Their order means nothing.",
      `Report one JSON object. ${howToReport}`,
      '`{"verdict": "pick", "pick": 1, "summary": "why that one"}`',
    ),
  )}\n`;
}

function choiceSection(number: number, choice: PickAssignment["choices"][number], { form, text }: ShownChange): string {
  const { change, summary, evidence, concerns } = choice;
  const weakened = concerns.filter(({ type }) => type === "weakened").flatMap(({ files }) => files);
  return section(
    `Attempt ${number}`,
    `Read any file of it with \`git show ${change.work}:PATH\`.`,
    summary && paragraphs("Its builder's own account:", fenced(summary)),
    weakened.length > 0 &&
      paragraphs("It passes the checks only with its edits to these tests or checks:", fenced(weakened.join("\n"))),
    evidence !== null && paragraphs("It changes nothing, for this reason:", fenced(evidence)),
    form === "files" &&
      `It is too long to show. Read each part with \`git diff ${change.base} ${change.work} -- PATH\`.`,
    evidence === null && fenced(text, form === "diff" ? "diff" : "text"),
  );
}
