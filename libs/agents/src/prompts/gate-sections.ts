import {
  mustProve,
  shellChecks,
  type BuildAssignment,
  type Concern,
  type Flake,
  type PlanSettings,
  type Weakening,
} from "@laneway/domain";
import { bullets, fenced, paragraphs, section } from "./markdown.ts";
import { checkCommands } from "./sections.ts";

// What builders and reviewers are told of the checks, the tests, and what the gate has made of them.

const HIDDEN = "It is a hidden check, so neither its command nor its output is shown.";

export function checksSection({ settings, task, isWritingTests }: BuildAssignment): string {
  const checks = [...shellChecks(settings), ...task.checks];
  if (checks.length === 0) return "";
  if (isWritingTests)
    return section("Checks", "At least one of these has to fail because of your tests.", checkCommands(checks));
  return section(
    "Checks",
    "These must pass on a clean checkout of your work. Run them before you finish, and never weaken one to make it pass. " +
      "If one changes a tracked file or generates a source file, deliver that too: a check that has to do so on the clean checkout has not passed.",
    checkCommands(checks),
    "If you edit or remove a test, or change how a check runs, they are also run without that edit, and a failure there is put before a reviewer. " +
      "So do that only where the task calls for it, and say why in your summary.",
  );
}

export function testsSection({ settings, task, isWritingTests, givenTests }: BuildAssignment): string {
  const where = whereTestsAre(settings);
  if (isWritingTests) {
    return section(
      "Write only the tests",
      "This task is done in two steps, and yours is the first. Write tests that pass once the task is done, and that fail now. Do not do the task itself: another agent will, from your tests and your summary. " +
        "Test the behaviour that the task asks for, at its edges too, and leave open how it is achieved.",
      where,
    );
  }
  return section(
    "Tests",
    givenTests !== null &&
      "Another agent has written failing tests for this task, and they are in your worktree. Make them pass. If one is wrong, mend it, and say why in your summary: a reviewer is then shown that edit.",
    mustProve(task) &&
      paragraphs(
        "Your change has to come with a test that fails without it. That is tried, by running the checks with your tests but without the rest of your change.",
        where,
      ),
  );
}

function whereTestsAre({ tests }: PlanSettings): string {
  if (tests) return paragraphs("Tests are the files under these paths:", bullets(tests));
  return "Tests are known by their usual names, such as a folder `test`, `*.test.ts` or `test_*.py`.";
}

export function protectedSection({ protect = [] }: PlanSettings): string {
  if (protect.length === 0) return "";
  return section(
    "Protected paths",
    "A change to any of these has to wait for a person's approval, so leave them alone unless the task needs it.",
    bullets(protect),
  );
}

export function doubtsSection(doubts: readonly Flake[]): string {
  if (doubts.length === 0) return "";
  return section(
    "Checks that passed only at a later try",
    "Each of these failed and then passed on the same files, with this change or an earlier round of it, alone or merged with other tasks' work. None has been seen to do that before in this repository. " +
      "Judge whether this change is the cause, as by a race, a time limit or an order that is left to chance. If it is, send it back. " +
      "If the failure has nothing to do with the change, do not hold it against the builder.",
    ...doubts.map(({ run, how, output, isHidden }) =>
      isHidden ? HIDDEN : fenced(paragraphs(`${run}\n${how}`, output)),
    ),
  );
}

export function concernsSection(concerns: readonly Concern[]): string {
  return paragraphs(
    ...concerns.map((concern) =>
      concern.type === "weakened"
        ? weakeningSection(concern)
        : section(
            "Protected paths",
            "The change touches these, so a person will have to approve it after you.",
            fenced(concern.files.join("\n")),
          ),
    ),
  );
}

function weakeningSection({ files, edits, message, output, isHidden }: Weakening): string {
  return section(
    "The checks pass only because the change edits them",
    "The change edits or removes tests, or changes how a check runs, in these files:",
    fenced(files.join("\n")),
    "These are the edits:",
    fenced(edits, "diff"),
    "With those edits taken back, and the rest of the change in place, a check fails:",
    isHidden ? HIDDEN : fenced(paragraphs(message, output)),
    "Judge this first. It is right if the task asks for behaviour that the old test or check forbade, and the new one is as strict about that behaviour. " +
      "It is wrong if it hides that the change has broken something, or has left the task undone. Then send it back, and ask for the edits to be undone.",
  );
}
