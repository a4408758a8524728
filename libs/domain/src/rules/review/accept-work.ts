import { Draft } from "../../draft/draft.ts";
import { verdictsOn, type TaskAtWork } from "../../draft/owner-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import { known } from "../../known.ts";
import type { Concern } from "../../records/concern.ts";
import type { Reason } from "../../records/reason.ts";
import { concernsAbout, isApprovedByPerson } from "../../records/verdict.ts";
import { setLastFailure } from "../lanes/renew-retries.ts";
import { moveOn, parkTask } from "../tasks/move-task.ts";
import { recordAcceptance, workOf } from "../verdicts.ts";

const REVIEW_CHARS = 2000;
const FILES_NAMED = 10;

/** The review has accepted the work. It goes to the gate, or first to a person. */
export function* acceptWork(draft: Draft, work: TaskAtWork, judge: "check" | "agent", summary: string | null): Rule {
  const { task, attempt } = work;
  const plainSummary = judge === "agent" ? "Accepted." : "Judged by its checks alone.";
  recordAcceptance(draft, workOf(attempt), judge, summary?.slice(0, REVIEW_CHARS) || plainSummary);
  if (attempt.rebuttals.length > 0) draft.attempts.change(attempt, { rebuttals: [] });

  const { commit } = known(attempt.work, `the work of task ${task.id}`);
  const concerns = draft.run.tally.doubts > 0 ? concernsAbout(yield* verdictsOn(draft, attempt.id), commit) : [];
  for (const { files } of concerns.filter(({ type }) => type === "weakened")) {
    const seen = judge === "agent" ? "The review has accepted those edits." : "The plan has no review agent to ask.";
    const message = `The checks pass only with this task's edits to ${named(files)}. ${seen}`;
    draft.emit("lane.warning", { task: task.id, code: "check.weakened", message });
  }

  const cause = whyCritical(work, concerns);
  if (cause === null || isApprovedByPerson(yield* verdictsOn(draft, attempt.id), commit))
    return yield* moveOn(draft, work, "landing");
  const reason: Reason = {
    code: "approval.required",
    message: `Commit ${commit} has passed review. ${cause}, so a person must approve it.`,
    remedy: { type: "approve_task", task: task.id, commit },
  };
  yield* setLastFailure(draft, attempt.id, null);
  parkTask(draft, task, reason, "landing");
}

function whyCritical({ task }: TaskAtWork, concerns: readonly Concern[]): string | null {
  const protection = concerns.find(({ type }) => type === "protected");
  if (protection) return `It changes ${named(protection.files)}, which the plan protects`;
  return task.spec.risk === "critical" ? "The task is critical" : null;
}

function named(files: readonly string[]): string {
  const more = files.length > FILES_NAMED ? " and more" : "";
  return files.slice(0, FILES_NAMED).join(", ") + more;
}
