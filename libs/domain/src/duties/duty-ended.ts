import { checkAgentTasks, describeMistakes } from "../growth/agent-tasks.ts";
import { backOff, holdAgent } from "../lanes/back-off.ts";
import { reasonFor, remedyFor, type Failure } from "../lanes/causes.ts";
import type { ResultOf } from "../lanes/results.ts";
import { keepLessons, recordFindings } from "../lessons/curate.ts";
import { requireApproval } from "../run/approval.ts";
import type { Draft } from "../run/draft.ts";
import { parkRun } from "../run/halt.ts";
import type { Duty, Lane } from "../run/records.ts";
import type { Rule } from "../run/rule.ts";
import { addTasks } from "../tasks/add-tasks.ts";
import { newDuty } from "./next-duty.ts";

const MOST_FOLLOW_UPS = 3;

export function* goalPlanned(draft: Draft, duty: Duty, lane: Lane, { tasks }: ResultOf<"planned">): Rule {
  const checked = yield* checkAgentTasks(draft, tasks);
  if ("mistakes" in checked) {
    return yield* dutyFailed(draft, duty, lane, {
      code: "plan.invalid",
      message: describeMistakes("The tasks are not valid.", checked.mistakes),
    });
  }
  const { tally, settings, plannedTasks } = draft.run;
  if (settings.approval === "plan" && tally.tasks === 0) draft.changeRun({ approvalDue: true });
  requireApproval(draft, checked.value);
  draft.changeRun({ duty: null, plannedTasks: plannedTasks + checked.value.length });
  yield* addTasks(draft, checked.value);
  draft.emit("run.planned", { message: `${checked.value.length} tasks` });
}

export function finalReviewAccepted(draft: Draft): void {
  draft.changeRun({ duty: null, finalAccepted: true });
}

/** The findings go to the plan agent, whose follow-up tasks run like any others. */
function* finalReviewRefined(draft: Draft, failure: Failure): Rule {
  const { id, round, head, feedback, finalRefines, settings } = draft.run;
  recordFindings(draft, failure);
  draft.changeRun({
    round: round + 1,
    finalRefines: finalRefines + 1,
    feedback: [...feedback, { ...failure, round, work: head }].slice(-MOST_FOLLOW_UPS),
    duty: settings.growth ? newDuty("plan") : null,
  });
  const orElse = `or set \`final_review: false\` with: laneway amend ${id} FILE`;
  if (!settings.growth) {
    const message = `${failure.message} The plan sets \`growth: false\`, so no agent may add tasks.`;
    yield* parkRun(draft, "nothing", {
      code: "growth.refused",
      message,
      action: `Add tasks that settle the findings, ${orElse}`,
    });
  } else if (finalRefines >= MOST_FOLLOW_UPS) {
    const message = `${failure.message} That is after ${MOST_FOLLOW_UPS} rounds of follow-up tasks.`;
    yield* parkRun(draft, "nothing", {
      code: "budget.exhausted",
      message,
      action: `Resume for more rounds, ${orElse}`,
    });
  }
}

export function* lessonsCurated(draft: Draft, duty: Duty, lane: Lane, { lessons }: ResultOf<"curated">): Rule {
  const mistakes = yield* keepLessons(draft, lessons);
  if (mistakes.length === 0) return draft.changeRun({ duty: null, curated: true });
  const message = describeMistakes("The other lessons have been kept. Send only these again:", mistakes);
  yield* dutyFailed(draft, duty, lane, { code: "agent.failed", message });
}

/** The same budgets as a task's, but what runs out parks the run. */
export function* dutyFailed(draft: Draft, duty: Duty, lane: Lane, failure: Failure): Rule {
  const { limits } = draft.run.settings;
  const retry = (change: Partial<Duty>, until?: Date): void =>
    draft.changeRun({ duty: { ...duty, ...change, lane: null, lastFailure: reasonFor(failure, until) } });

  const remedy = remedyFor(failure.code);
  if (remedy === "start_again") return;
  if (failure.code === "review.rejected") return yield* finalReviewRefined(draft, failure);
  if (remedy === "attempts" && duty.attempts + 1 < limits.attempts)
    return retry({ attempts: duty.attempts + 1, limitedSince: null });
  if (remedy === "deferrals" && duty.deferrals < limits.deferrals) {
    return retry({ deferrals: duty.deferrals + 1 }, backOff(draft.now, duty.deferrals + 1, lane));
  }
  // Lessons are a by-product. Their findings stay for the next run, and this one is done.
  if (duty.kind === "curate") return draft.changeRun({ duty: null, curated: true });
  if (remedy === "hold_agent") {
    const limitedSince = duty.limitedSince ?? draft.now.toISOString();
    retry({ limitedSince });
    return yield* holdAgent(draft, lane, failure, new Date(limitedSince));
  }
  retry({});
  const action =
    remedy === "attempts" ? `Read the log of lane ${lane.id}, mend the cause, and resume.` : reasonFor(failure).action;
  yield* parkRun(draft, "agents", { ...reasonFor(failure), action });
}
