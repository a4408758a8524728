import { Draft } from "../draft/draft.ts";
import { verdictsOn, type TaskAtWork } from "../draft/owner-queries.ts";
import { read, type Rule } from "../draft/rule.ts";
import { panelOf } from "../plan/roles.ts";
import type { TaskSpec } from "../plan/task-schema.ts";
import type { LaneBasics } from "../protocol/briefs.ts";
import { asksReviewAgent, type ReviewBrief } from "../protocol/review-assignments.ts";
import { isWritingTests } from "../records/attempt.ts";
import type { Lane } from "../records/lane.ts";
import { concernsAbout, hasOpenFindings, openDoubts, type Verdict } from "../records/verdict.ts";
import { choiceFor } from "../rules/agents/choose-agent.ts";
import { isInContest } from "../rules/contest/entrants.ts";
import { briefTask, changeOf, othersStillToDo, tasksAround } from "./briefs.ts";

const NEIGHBOURS_LISTED = 12;

/** All that decides whether the work needs a review agent. */
export type Grounds = Parameters<typeof asksReviewAgent>[0];

export function* groundsFor(draft: Draft, work: TaskAtWork): Rule<Grounds> {
  const { task, attempt } = work;
  const mayHaveFindings = task.spec.risk === "routine" && attempt.round > 1;
  const verdicts = draft.run.tally.doubts > 0 || mayHaveFindings ? yield* verdictsOn(draft, attempt.id) : [];
  return {
    task: { ...task.spec, risk: riskOf(work, verdicts) },
    settings: draft.run.settings,
    evidence: attempt.evidence,
    rebuttals: [...attempt.rebuttals],
    doubts: openDoubts(verdicts),
    concerns: concernsAbout(verdicts, changeOf(attempt).work),
  };
}

function riskOf({ task: { spec }, attempt }: TaskAtWork, verdicts: readonly Verdict[]): TaskSpec["risk"] {
  // Only a review agent can say that its findings have been met.
  if (spec.risk === "routine" && hasOpenFindings(verdicts)) return "normal";
  // Where git alone has undone a commit, a review agent would have nobody's work to judge.
  const isCleanRevert = spec.reverts !== undefined && attempt.author?.type === "git";
  return isCleanRevert && spec.risk === "normal" ? "routine" : spec.risk;
}

/** Whether the work's review lane stops at the checks: a pick, another builder or a panel comes next. */
export function isChecksOnly(work: TaskAtWork, grounds: Grounds): boolean {
  if (isInContest(work) || isWritingTests(work.task.spec, work.attempt)) return true;
  return asksReviewAgent(grounds) && panelOf(grounds.settings, grounds.task).length > 1;
}

export function* briefReview(draft: Draft, lane: Lane, work: TaskAtWork, basics: LaneBasics): Rule<ReviewBrief> {
  const { task, attempt } = work;
  return {
    ...(yield* briefTask(draft, lane, work, basics)),
    ...(yield* groundsFor(draft, work)),
    summary: attempt.summary,
    isByPerson: attempt.author?.type === "person",
    follows: [...task.follows],
    neighbours:
      lane.agent === null ? [] : othersStillToDo(yield* read(tasksAround(draft.run, task, NEIGHBOURS_LISTED)), task),
    focus: choiceFor(draft.run, lane, work).focus ?? null,
  };
}
