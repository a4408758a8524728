// In the order of the folders: each imports only from those above it.

export * from "./digest.ts";
export * from "./duration.ts";
export * from "./known.ts";
export * from "./refusal.ts";
export * from "./patch/index.ts";
export * from "./scope/index.ts";
export * from "./plan/index.ts";
export * from "./preview/index.ts";

export * from "./records/answer.ts";
export * from "./records/attempt.ts";
export * from "./records/budget.ts";
export * from "./records/candidate.ts";
export * from "./records/commit-id.ts";
export * from "./records/concern.ts";
export * from "./records/delivery.ts";
export * from "./records/event.ts";
export * from "./records/failure.ts";
export * from "./records/finding.ts";
export * from "./records/flake.ts";
export * from "./records/forge-results.ts";
export * from "./records/lane.ts";
export * from "./records/lane-result.ts";
export * from "./records/lesson.ts";
export * from "./records/owner.ts";
export * from "./records/reason.ts";
export * from "./records/remark.ts";
export * from "./records/retries.ts";
export * from "./records/run.ts";
export * from "./records/states.ts";
export * from "./records/task.ts";
export * from "./records/task-pull-request.ts";
export * from "./records/usage.ts";
export * from "./records/verdict.ts";
export * from "./records/watch.ts";

export * from "./protocol/accounts.ts";
export * from "./protocol/assignment.ts";
export * from "./protocol/batch-entry.ts";
export * from "./protocol/briefs.ts";
export * from "./protocol/capabilities.ts";
export * from "./protocol/lane-names.ts";
export * from "./protocol/messages.ts";
export * from "./protocol/progress.ts";
export * from "./protocol/pull-request-assignments.ts";
export * from "./protocol/watch-brief.ts";
export * from "./protocol/review-assignments.ts";
export * from "./landing-search/find-culprit.ts";

export * from "./draft/draft.ts";
export * from "./draft/notices.ts";
export * from "./draft/rule.ts";
export { heldLane } from "./draft/owner-queries.ts";

export { MOST_PARTS } from "./rules/growth/split-task.ts";
export * from "./rules/lessons/learn.ts";
export * from "./rules/lessons/relevant.ts";
export * from "./rules/run/run-budgets.ts";
export { overrunAmong, requirePricedAgents } from "./rules/run/shared-budgets.ts";
export { syncsByItself, syncTask } from "./rules/sync/sync-task.ts";

export type { LaneOrder, PublishOrder } from "./lane-kinds/lane-kind.ts";
export { publishAssignment } from "./lane-kinds/publish.ts";
export * from "./lane-kinds/table.ts";

export * from "./decisions/admit-run.ts";
export * from "./decisions/claim-lane.ts";
export * from "./decisions/contain-bug.ts";
export * from "./decisions/end-lane.ts";
export { hurryPoll } from "./decisions/open-pull-request-lanes.ts";
export * from "./decisions/heed-budgets.ts";
export * from "./decisions/record-candidate.ts";
export * from "./decisions/record-progress.ts";
export * from "./decisions/steering/amend-plan.ts";
export * from "./decisions/steering/follow-up.ts";
export * from "./decisions/steering/requests.ts";
export * from "./decisions/steering/steer-run.ts";
export * from "./decisions/steering/steer-task.ts";
export { takeTask } from "./decisions/steering/take-task.ts";
export * from "./decisions/steering/tell-task.ts";
export * from "./decisions/submit-run.ts";
export * from "./decisions/watching/follow-up-task.ts";
export * from "./decisions/watching/watch-lanes.ts";
export * from "./decisions/watching/watched-tasks.ts";

export * from "./explain/explain-run.ts";
export * from "./explain/explain-task.ts";
export * from "./explain/held-back.ts";
export * from "./explain/surroundings.ts";
export type { TimedTask } from "./explain/time/flights.ts";
export * from "./explain/time/history.ts";
export { SHORTEST_ANNOUNCED_STEP_MS, type TimedLane, type TimedStep } from "./explain/time/lane-stretches.ts";
export * from "./explain/time/measure-time.ts";
export * from "./memory/memory-run.ts";
