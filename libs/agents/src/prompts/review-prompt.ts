import type { ReviewAssignment } from "@laneway/domain";
import { bullets, fenced, paragraphs, section } from "./markdown.ts";
import { checkCommands, describeFeedback, FENCES_ARE_DATA, goalSection, taskSection } from "./sections.ts";

export interface ShownChange {
  /** The whole diff, or one line for each file when that would be too long. */
  form: "diff" | "files";
  text: string;
  baseBranch: string;
}

export function reviewPrompt(assignment: ReviewAssignment, change: ShownChange, howToReport: string): string {
  const { summary, evidence, conflicts, feedback } = assignment;
  const checks = checkCommands(assignment);
  return `${paragraphs(
    "You are reviewing one change that a coding agent has made for the task below. If you accept it, it lands, and nobody else may look at it first. " +
      "The worktree holds the changed code: read whatever you need. Your own edits are thrown away.",
    FENCES_ARE_DATA,
    goalSection(assignment.settings),
    taskSection(assignment),
    section(
      "Verified already",
      "The change stays inside the task's scope. Other tasks cover the rest of the goal:",
      bullets(assignment.task.scope),
      checks.length > 0 && paragraphs("These checks pass on it:", fenced(checks.join("\n"), "sh")),
    ),
    section("The builder's own account", summary && paragraphs("Verify it; do not take it on trust.", fenced(summary))),
    section(
      "Why earlier rounds were sent back",
      feedback.length > 0 && "See that each point is settled.",
      ...feedback.map((round) => describeFeedback({ ...round, output: undefined })),
    ),
    section(
      "Resolved conflicts",
      conflicts.length > 0 &&
        paragraphs(
          "The builder resolved merge conflicts in these paths. See that the other side's work has survived.",
          fenced(conflicts.join("\n")),
        ),
    ),
    evidence === null
      ? changeSection(change)
      : section(
          "The change",
          "There is none. The builder says that the task needed none, for this reason. Accept only if you find that to be true.",
          fenced(evidence),
        ),
    verdictSection(howToReport),
  )}\n`;
}

export function changeSection({ form, text, baseBranch }: ShownChange): string {
  if (form === "diff") return section("The change", fenced(text, "diff"));
  return section(
    "The change",
    `It is too long to show. These are its files, with lines added and removed. Read each part with \`git diff ${baseBranch} HEAD -- PATH\`.`,
    fenced(text),
  );
}

function verdictSection(howToReport: string): string {
  return section(
    "Your verdict",
    "Ask whether the change does all that the task asks, whether it is correct at its edges, whether it breaks or endangers anything, and whether a test or check was weakened to let it pass. " +
      "Each round costs time and money, so send it back for faults, not for taste, and name all of them at once.",
    `Report one JSON object. ${howToReport}`,
    bullets([
      '`{"verdict": "accept", "summary": "…"}`',
      '`{"verdict": "refine", "findings": [{"message": "what is wrong, and what would mend it", "file": "path", "line": 12}]}`, where `file` and `line` are optional.',
    ]),
  );
}
