import { LONGEST_ANSWER, type AdviseAssignment } from "@laneway/domain";
import { paragraphs, section } from "./markdown.ts";
import { dependenciesSection, FENCES_ARE_DATA, goalSection, lastAttemptSection, taskSection } from "./sections.ts";

export function advisePrompt(assignment: AdviseAssignment, howToReport: string): string {
  return `${paragraphs(
    "Answer the question below about the repository in your worktree. Read and run whatever you need, but your edits are thrown away. " +
      "Nobody is watching, so do not ask back: say what you assumed.",
    FENCES_ARE_DATA,
    goalSection(assignment.settings),
    taskSection(assignment),
    dependenciesSection(assignment.dependencies),
    lastAttemptSection(assignment.lastFailure),
    section(
      "How to finish",
      `Give the answer first, then the files and lines that show it. Say what you could not find out. It is cut at ${LONGEST_ANSWER} characters.`,
      `Report it as one JSON object, \`{"summary": "your answer"}\`. ${howToReport}`,
    ),
  )}\n`;
}
