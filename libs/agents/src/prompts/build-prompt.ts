import {
  footprintOfTask,
  formatDuration,
  MOST_PARTS,
  sha256,
  traitsOf,
  type BuildAssignment,
  type TaskSpec,
} from "@laneway/domain";
import { checksSection, protectedSection, testsSection } from "./gate-sections.ts";
import { bullets, fenced, paragraphs, section } from "./markdown.ts";
import { mergeSectionForBuilder } from "./merge-sections.ts";
import { revertSectionForBuilder } from "./revert-sections.ts";
import {
  dependenciesSection,
  describeFeedback,
  FENCES_ARE_DATA,
  goalSection,
  lastAttemptSection,
  lessonsSection,
  outlineOf,
  servicesSection,
  taskSection,
} from "./sections.ts";

/** What the lane has found out while it prepared the worktree. */
export interface BuildSituation {
  hasEarlierWork: boolean;
  /** Git's account of the conflicts that are in the worktree now. */
  conflicts: readonly string[];
  /** What `setup` printed, if the earlier work has broken it. */
  brokenSetup: string | null;
  /** A service that does not start on the earlier work, how it failed, and what it printed. */
  brokenService: { run: string; how: string; output: string } | null;
  baseBranch: string;
  howToReport: string;
}

export function buildPrompt(assignment: BuildAssignment, situation: BuildSituation): string {
  return `${paragraphs(
    "You are one of several coding agents who work on this repository at the same time, each on one task in a worktree of their own. " +
      "Do your task completely, and nothing beyond it. Nobody is watching, so do not wait for an answer.",
    assignment.attemptsAtOnce > 1 &&
      "Other agents are doing this same task apart from you. The best of the results that pass the checks is kept.",
    FENCES_ARE_DATA,
    goalSection(assignment.settings),
    taskSection(assignment),
    mergeSectionForBuilder(assignment),
    revertSectionForBuilder(assignment),
    scopeSection(assignment),
    protectedSection(assignment.settings),
    sharedSection(assignment),
    generatedSection(assignment),
    servicesSection(assignment.settings),
    fixSection(assignment),
    checksSection(assignment),
    testsSection(assignment),
    timeSection(assignment),
    dependenciesSection(assignment.dependencies),
    lessonsSection(assignment.lessons),
    ...standingSections(assignment, situation),
    reportSection(assignment, situation),
    growthSection(assignment),
  )}\n`;
}

/**
 * For a builder that has its earlier conversation. `knownBackground` is what `backgroundDigests` gave for its last
 * prompt. Whatever it must not get wrong is said again, changed or not.
 */
export function resumedBuildPrompt(
  assignment: BuildAssignment,
  situation: BuildSituation & { worktree: string },
  knownBackground: readonly string[],
): string {
  const news = backgroundSections(assignment).filter((text) => !knownBackground.includes(sha256(text)));
  return `${paragraphs(
    "Go on with your task. Where this message differs from what you were told before, this one holds.",
    `Your worktree is ${situation.worktree}. If you knew it by another path, never use that one again: it may be another agent's now. ` +
      "Its files may have changed too: your last edits may be missing, other work may have been merged in, or a person may have made a commit of their own. Read a file again before you rely on it. " +
      "Whatever you had started or left outside the worktree may be gone. Where the conversation so far shows ***, a secret may have been masked.",
    FENCES_ARE_DATA,
    taskSection(assignment),
    scopeSection(assignment),
    checksSection(assignment),
    testsSection(assignment),
    timeSection(assignment),
    ...news,
    !situation.hasEarlierWork && section("No work so far", "The worktree holds no change for this task."),
    ...standingSections(assignment, situation),
    reportSection(assignment, situation),
  )}\n`;
}

export function backgroundDigests(assignment: BuildAssignment): string[] {
  return backgroundSections(assignment).map((text) => sha256(text));
}

/** These seldom change from one lane to the next, and a builder that has read one need not read it again. */
function backgroundSections(assignment: BuildAssignment): string[] {
  const { settings, dependencies, lessons } = assignment;
  return [
    goalSection(settings),
    mergeSectionForBuilder(assignment),
    revertSectionForBuilder(assignment),
    protectedSection(assignment.settings),
    sharedSection(assignment),
    generatedSection(assignment),
    servicesSection(settings),
    fixSection(assignment),
    dependenciesSection(dependencies),
    lessonsSection(lessons),
    growthSection(assignment),
  ];
}

/** What has become of the work so far, and what is wrong with it. */
function standingSections(assignment: BuildAssignment, situation: BuildSituation): string[] {
  return [
    predecessorSection(assignment),
    historySection(assignment, situation),
    lastAttemptSection(assignment.lastFailure),
    conflictsSection(assignment, situation),
    brokenSetupSection(situation),
    brokenServiceSection(situation),
  ];
}

function scopeSection({ task }: BuildAssignment): string {
  if (task.scope.includes("**")) return section("Scope", "You may change any file.");
  return section(
    "Scope",
    "Read whatever you need, but create, change, rename or delete only these paths. A folder covers all that is below it.",
    bullets(task.scope),
    "A change anywhere else is refused, since other agents may be working there. That includes stray logs and scratch files: put those in $TMPDIR.",
  );
}

function sharedSection({ task, settings }: BuildAssignment): string {
  const { shares } = footprintOfTask(task, settings);
  if (shares.length === 0) return "";
  return section(
    "Shared files",
    "Other agents may be changing these paths of your scope at the same time, and git has to merge your edits with theirs. " +
      "Keep yours small, and neither reorder nor reformat what is there.",
    bullets(shares),
  );
}

function timeSection({ settings: { limits } }: BuildAssignment): string {
  return section(
    "Time",
    `You are stopped after ${formatDuration(limits.timeout)}, which includes the time that setting up your worktree has taken. ` +
      `You are also stopped once you have printed nothing and changed no file for ${formatDuration(limits.idle)}, so wait for no command that long. ` +
      "Your files are kept in either case.",
  );
}

function generatedSection({ settings: { generated = [] } }: BuildAssignment): string {
  if (generated.length === 0) return "";
  return section(
    "Generated files",
    "You may change these too, whatever your scope. Never edit one by hand: when your work puts it out of date, run its command. " +
      "If another task changes it meanwhile, it is made anew for you.",
    fenced(generated.map(({ paths, run }) => `# Writes ${paths.join(", ")}:\n${run}`).join("\n"), "sh"),
  );
}

function fixSection({ settings: { fix = [] } }: BuildAssignment): string {
  if (fix.length === 0) return "";
  return section(
    "Commands that run after you",
    "These run on your work when you have finished, before the checks. What they change inside your scope is delivered with it, and the rest is dropped. " +
      "So leave to them what they mend. If you run them yourself, put back what they change outside your scope.",
    fenced(fix.map(({ run }) => run).join("\n"), "sh"),
  );
}

function conflictsSection({ task }: BuildAssignment, { conflicts }: BuildSituation): string {
  if (conflicts.length === 0) return "";
  const aim = task.reverts ? "Keep the later work without the reverted change" : "Keep the intent of both sides";
  return section(
    "Merge conflicts to resolve first",
    conflictsIntroduction(task),
    fenced(conflicts.join("\n")),
    `${aim}, and remove every conflict marker. Deleted, renamed and binary files show no marker: look at each.`,
  );
}

function conflictsIntroduction(task: TaskSpec): string {
  if (task.reverts) return "Git could not undo the commit in these:";
  if (traitsOf(task).mergeMethod === "merge") return "Git could not merge these:";
  return "Other work has landed, and yours has been merged onto it. Git could not merge these:";
}

function brokenSetupSection({ brokenSetup }: BuildSituation): string {
  if (!brokenSetup) return "";
  return section("The set-up command fails", "The earlier work may be the cause. It printed:", fenced(brokenSetup));
}

function brokenServiceSection({ brokenService }: BuildSituation): string {
  if (brokenService === null) return "";
  const { run, how, output } = brokenService;
  return section(
    "A service does not start",
    "The earlier work may be the cause. Services that are listed after this one have not been started.",
    fenced(paragraphs(`${run}\n${how}`, output)),
  );
}

function predecessorSection({ predecessor }: BuildAssignment): string {
  if (predecessor === null) return "";
  return section(
    "You take over from another agent",
    "This one has worked on the task before you, and has not finished it:",
    fenced(predecessor),
    "Below is what it tried, and how that went. Keep what is sound in its work, and do not feel bound by its approach.",
  );
}

function historySection({ feedback }: BuildAssignment, { hasEarlierWork, baseBranch }: BuildSituation): string {
  const latest = feedback.at(-1);
  const earlier = feedback.slice(0, -1).map((round) => describeFeedback({ ...round, output: undefined }));
  return section(
    "Where the task stands",
    hasEarlierWork &&
      `The worktree holds the work on this task so far. See it with \`git diff ${baseBranch}\`, and continue from there.`,
    latest && paragraphs("The work was sent back. Mend every point:", describeFeedback(latest)),
    earlier.length > 0 && paragraphs("It had been sent back before. Do not bring these faults back:", ...earlier),
  );
}

function reportSection({ summary, feedback }: BuildAssignment, { howToReport }: BuildSituation): string {
  return section(
    "How to finish",
    "What you deliver is the files as you leave them, apart from ignored ones. An edit inside a submodule cannot be delivered, and sends the task back; you may check out another commit that the submodule's own repository has. There is no need to commit, and no remote to push to.",
    `Then report one JSON object. ${howToReport}`,
    bullets([
      '`{"status": "changed", "summary": "…"}` when you have done the task. The summary goes to the reviewer and to the agents who build on your work: say what exists now, under which names, and what you decided.',
      '`{"status": "unchanged", "evidence": "…"}` when nothing needed changing. Name the files, lines or commands that show it.',
      '`{"status": "blocked", "question": "…"}` when only a person can unblock you. Prefer a sensible decision, stated in your summary.',
    ]),
    feedback.some(({ code }) => code === "review.rejected") &&
      'If a reviewer\'s finding is wrong, leave the code as it is, and add `"rebuttals": [{"finding": "its words", "evidence": "…"}]` to your report. ' +
        "Evidence is a file and line, or a command and what it printed. The reviewer has to answer it, and a dispute that goes round twice is put to a person.",
    summary &&
      paragraphs(
        "Earlier rounds have left the summary below. It becomes the commit's message, so it has to describe the whole change, and not how that came about. " +
          'If it is no longer complete and true, rewrite it, and report `{"status": "changed", "whole_summary": "…"}`. A plain `summary` is added to its end.',
        fenced(summary),
      ),
  );
}

function growthSection({ settings, task, neighbours, maySplit }: BuildAssignment): string {
  if (!settings.growth || !traitsOf(task).mayGrow) return "";
  const requests = [
    '`{"status": "blocked", "scope": ["path"]}` when the task needs a path outside its scope. Your work is kept, and you continue once that path is free.',
    neighbours.length > 0 &&
      '`{"status": "blocked", "depends_on": ["id"]}` when it needs the code of another task first. Your work is kept, and you continue once that has landed.',
    maySplit &&
      `\`{"status": "split", "tasks": [{"id": "…", "title": "…", "prompt": "…", "scope": ["…"], "depends_on": ["…"]}]}\` when it is too large for one change. Give at most ${MOST_PARTS} parts, with new ids, inside your scope. They start afresh, so split before you edit.`,
  ];
  return section(
    "If the plan is wrong",
    "Report one of these instead:",
    bullets(requests.filter((request) => request !== false)),
    neighbours.length > 0 && paragraphs("Other tasks that are not done yet, with their scopes:", outlineOf(neighbours)),
  );
}
