import {
  allowedPaths,
  type Check,
  type Feedback,
  type FinalReviewAssignment,
  type PanelReviewAssignment,
  type Rebuttal,
  type ReviewAssignment,
  type ReviewBrief,
} from "@laneway/domain";
import { concernsSection, doubtsSection } from "./gate-sections.ts";
import { bullets, fenced, paragraphs, section } from "./markdown.ts";
import { mergeSectionForReviewer } from "./merge-sections.ts";
import { revertSectionForReviewer } from "./revert-sections.ts";
import {
  checkCommands,
  describeFeedback,
  FENCES_ARE_DATA,
  goalSection,
  lastAttemptSection,
  lessonsSection,
  outlineOf,
  servicesSection,
  skipsNote,
  taskSection,
} from "./sections.ts";

export interface ShownChange {
  /** The whole diff, or one line for each file when that would be too long. */
  form: "diff" | "files";
  text: string;
  baseBranch: string;
}

/** What the lane has found out before it asks the agent. */
export interface ReviewSituation {
  change: ShownChange;
  /** For a merge of base: what its builder has changed after git. */
  mergeEdits: ShownChange | null;
  passedChecks: readonly Check[];
  /** Those that are still running, in another worktree. */
  runningChecks?: readonly Check[];
  howToReport: string;
}

export function reviewPrompt(assignment: ReviewAssignment | PanelReviewAssignment, situation: ReviewSituation): string {
  const { evidence, feedback, doubts, isByPerson } = assignment;
  const { change, mergeEdits, passedChecks, runningChecks = [], howToReport } = situation;
  const origin = isByPerson
    ? "for the task below. A person made its latest commit, which you are to judge like anyone else's"
    : "that a coding agent has made for the task below";
  return `${paragraphs(
    `You are reviewing one change ${origin}. If you accept it, it lands, and nobody else may look at it first. ` +
      "The worktree holds the changed code: read whatever you need. Your own edits are thrown away.",
    FENCES_ARE_DATA,
    partSection(assignment),
    goalSection(assignment.settings),
    taskSection(assignment),
    mergeSectionForReviewer(assignment),
    revertSectionForReviewer(assignment),
    mergeEditsSection(mergeEdits),
    scopeSection(assignment),
    otherTasksSection(assignment),
    section(
      "Verified already",
      passedChecks.length > 0 && paragraphs("These checks pass on it:", checkCommands(passedChecks)),
    ),
    section(
      "Being checked meanwhile",
      runningChecks.length > 0 &&
        paragraphs("It lands only if these checks pass too, so you need not run them:", checkCommands(runningChecks)),
    ),
    concernsSection(assignment.concerns),
    doubtsSection(doubts),
    servicesSection(assignment.settings),
    accountSection(assignment),
    earlierRoundsSection(feedback),
    rebuttalsSection(assignment.rebuttals),
    lessonsSection(assignment.lessons),
    resolvedConflictsSection(assignment),
    evidence === null
      ? changeSection(change)
      : section(
          "The change",
          "There is none. The builder says that the task needed none, for this reason. Accept only if you find that to be true.",
          fenced(evidence),
        ),
    lastAttemptSection(assignment.lastFailure),
    verdictSection("the task", howToReport),
  )}\n`;
}

export function finalReviewPrompt(assignment: FinalReviewAssignment, change: ShownChange, howToReport: string): string {
  const standard = assignment.settings.goal === undefined ? "the plan" : "the goal";
  return `${paragraphs(
    `Coding agents have done the tasks below, and each has been checked on its own. Judge the whole change against ${standard}: look for what fell between the tasks, and for parts that do not fit together. ` +
      "The worktree holds the result: read and run whatever you need. Your own edits are thrown away. Your findings become new tasks.",
    FENCES_ARE_DATA,
    goalSection(assignment.settings),
    section("The tasks", outlineOf(assignment.outline), skipsNote(assignment.outline)),
    servicesSection(assignment.settings),
    earlierRoundsSection(assignment.feedback),
    lessonsSection(assignment.lessons),
    changeSection(change),
    lastAttemptSection(assignment.lastFailure),
    verdictSection(standard, howToReport),
  )}\n`;
}

function partSection(assignment: ReviewAssignment | PanelReviewAssignment): string {
  const { focus } = assignment;
  return section(
    "Your part",
    assignment.kind === "panel_review" &&
      `You are one of ${assignment.panelSize} reviewers, who judge it apart from one another. It lands only if all accept.`,
    focus !== null && `Look most closely at this: ${focus}. Name any other fault that you come across, too.`,
  );
}

function otherTasksSection({ neighbours }: ReviewBrief): string {
  if (neighbours.length === 0) return "";
  return section("Other tasks that are not done yet", "Do not ask this one for their work.", outlineOf(neighbours));
}

function rebuttalsSection(rebuttals: readonly Rebuttal[]): string {
  if (rebuttals.length === 0) return "";
  return section(
    "The builder disputes these findings",
    ...rebuttals.map(({ finding, evidence }, index) =>
      fenced(`${index + 1}. Finding: ${finding}\nEvidence: ${evidence}`),
    ),
    'Verify the evidence, and answer each by its number, in your report: `"answers": [{"rebuttal": 1, "stands": false, "reason": "…"}]`. ' +
      "`stands` is whether you hold to the finding. If you do, list it among your findings again, in the same words. Withdrawing one is no defeat.",
  );
}

function scopeSection({ task, settings }: ReviewBrief): string {
  const limit = task.scope.includes("**")
    ? "The task may change any file."
    : paragraphs("The task may change only these paths, and has kept to them:", bullets(allowedPaths(task, settings)));
  return section("Scope", limit, "Judge this task alone. Whatever else the plan calls for is the work of other tasks.");
}

function accountSection({ summary, isByPerson }: ReviewBrief): string {
  if (!summary) return "";
  const heading = isByPerson ? "The account of the work, ending with that person's words" : "The builder's own account";
  return section(heading, "Verify it; do not take it on trust.", fenced(summary));
}

function resolvedConflictsSection({ task, conflicts }: ReviewBrief): string {
  if (conflicts.length === 0) return "";
  const introduction = task.reverts
    ? "Git could not undo the commit in these paths, so the builder did. See that the later work has survived."
    : "The builder resolved merge conflicts in these paths. See that the other side's work has survived.";
  return section("Resolved conflicts", introduction, fenced(conflicts.join("\n")));
}

function earlierRoundsSection(feedback: readonly Feedback[]): string {
  const rounds = feedback.map((round) => describeFeedback({ ...round, output: undefined }));
  return section(
    "Why earlier rounds were sent back",
    rounds.length > 0 && "See that each point is settled.",
    ...rounds,
  );
}

function mergeEditsSection(edits: ShownChange | null): string {
  if (!edits?.text) return "";
  return section(
    "What the builder changed after git's merge",
    "Nobody has accepted this part, so judge it in full. It should settle conflicts and make the two sides work together, and neither add nor drop anything else.",
    edits.form === "files" && "It is too long to show. These are its files, with lines added and removed.",
    fenced(edits.text, edits.form === "diff" ? "diff" : "text"),
  );
}

function changeSection({ form, text, baseBranch }: ShownChange): string {
  if (form === "diff") return section("The change", fenced(text, "diff"));
  return section(
    "The change",
    `It is too long to show. These are its files, with lines added and removed. Read each part with \`git diff ${baseBranch} HEAD -- PATH\`.`,
    fenced(text),
  );
}

function verdictSection(standard: string, howToReport: string): string {
  return section(
    "Your verdict",
    `Ask whether the change does all that ${standard} asks, whether it is correct at its edges, whether it breaks or endangers anything, and whether a test or check was weakened to let it pass. ` +
      "Each round costs time and money, so send it back for faults, not for taste, and name all of them at once.",
    `Report one JSON object. ${howToReport}`,
    bullets([
      '`{"verdict": "accept", "summary": "…"}`',
      '`{"verdict": "refine", "findings": [{"message": "what is wrong, and what would mend it", "file": "path", "line": 12}]}`, where `file` and `line` are optional.',
    ]),
  );
}
