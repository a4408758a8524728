import { isPerTask, type TaskBrief } from "@laneway/domain";
import { section } from "./markdown.ts";

// What builders and reviewers are told of a task that undoes a commit. Other tasks get none of it.

const HEADING = "This task is a revert";

function earlierRounds(settings: TaskBrief["settings"]): string {
  return isPerTask(settings)
    ? "Any commits right before it with the same Laneway-Run and Laneway-Task trailers are part of it. "
    : "";
}

export function revertSectionForBuilder({ task: { reverts }, settings }: TaskBrief): string {
  return section(
    HEADING,
    reverts &&
      `Git has undone commit ${reverts}, and the worktree holds the result. See that commit with \`git show ${reverts}\`. ` +
        earlierRounds(settings) +
        "Resolve any conflicts, and mend whatever breaks without it. Do not bring its change back, and do not undo the work that came after it.",
  );
}

export function revertSectionForReviewer({ task: { reverts }, settings }: TaskBrief): string {
  return section(
    HEADING,
    reverts &&
      `The change is to undo commit ${reverts}. See that commit with \`git show ${reverts}\`. A person has decided that it goes, so do not judge that decision. ` +
        earlierRounds(settings) +
        "Judge only whether it is undone completely, and whether the work that came after it has survived.",
  );
}
