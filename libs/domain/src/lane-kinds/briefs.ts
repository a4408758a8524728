import { Draft } from "../draft/draft.ts";
import { retriesOf, verdictsOn, workOfLane, type TaskAtWork } from "../draft/owner-queries.ts";
import { read, type Question, type Rule } from "../draft/rule.ts";
import { known } from "../known.ts";
import { isPerTask } from "../plan/forge-keys.ts";
import type {
  Change,
  DependencyBrief,
  Feedback,
  LaneBasics,
  RunBrief,
  TaskBrief,
  TaskOutline,
} from "../protocol/briefs.ts";
import { isWritingTests, type Attempt } from "../records/attempt.ts";
import type { Lane } from "../records/lane.ts";
import type { AttemptId } from "../records/owner.ts";
import type { Run } from "../records/run.ts";
import type { Task } from "../records/task.ts";
import { refusalsIn, type Refused } from "../records/verdict.ts";
import { standsOnAcceptedWork } from "../rules/accepted-work/follow.ts";
import { agentOfLane } from "../rules/agents/choose-agent.ts";
import { lessonsFor } from "../rules/lessons/relevant.ts";
import { stackUnder } from "../rules/pull-requests/footing.ts";

/** A prompt has room for only so much. The code of the tasks that are left out is in the worktree either way. */
const DEPENDENCIES_BRIEFED = 50;
const TASKS_OUTLINED = 300;
/** Prompts quote earlier rounds, and must not grow without end under a generous budget. */
const TASK_ROUNDS_QUOTED = 5;
const RUN_ROUNDS_QUOTED = 3;
/** A builder stores one diff for each. */
const ROUNDS_COMPARED = 5;

const HIDDEN_CHECK_FAILED =
  "A hidden check has failed. The plan keeps its command and its output from every agent, so look for what the task " +
  "asks and the change does not yet do, and for behaviour that the change has broken.";

export function changeOf({ task, base, work }: Attempt): Change {
  const { commit } = known(base, `the base of task ${task}`);
  return { base: commit, work: work?.commit ?? commit, ref: work?.ref ?? null };
}

export function* briefRun(draft: Draft, lane: Lane, basics: LaneBasics): Rule<RunBrief> {
  const { run } = draft;
  const work = lane.task === null ? undefined : yield* workOfLane(draft, lane);
  return {
    ...basics,
    agent: agentOfLane(run, lane, work),
    commit: run.head ?? known(run.baseCommit, "the run's base"),
    base: known(run.base, "the run's base"),
    lastFailure: (yield* retriesOf(draft, lane.owner)).lastFailure,
  };
}

export function* briefTask(
  draft: Draft,
  lane: Lane,
  { task, attempt }: TaskAtWork,
  basics: LaneBasics,
): Rule<TaskBrief> {
  const role = lane.station === "review" ? "review" : "build";
  const mayBeStacked = isPerTask(draft.run.settings) && task.spec.depends_on.length > 0;
  const stack = yield* stackUnder(draft, task);
  return {
    ...basics,
    ...((mayBeStacked || standsOnAcceptedWork({ task, attempt })) && { landed: known(draft.run.head, "the head") }),
    ...(stack && { stackedOn: stack.branch }),
    task: task.spec,
    agent: agentOfLane(draft.run, lane, { task, attempt }),
    base: known(draft.run.base, "the run's base"),
    change: changeOf(attempt),
    conflicts: [...(attempt.work?.conflicts ?? [])],
    feedback: yield* feedbackOn(draft, attempt.id),
    notes: [...task.notes],
    lessons: yield* lessonsFor(draft, role, task.spec.scope),
    lastFailure: (yield* retriesOf(draft, lane.owner)).lastFailure,
    isWritingTests: isWritingTests(task.spec, attempt),
    givenTests: attempt.tests,
  };
}

/** Why the attempt, or with null the whole run, has lately been sent back. */
export function* feedbackOn(draft: Draft, attempt: AttemptId | null): Rule<Feedback[]> {
  const refusals = refusalsIn(yield* verdictsOn(draft, attempt));
  const latest = refusals.slice(attempt === null ? -RUN_ROUNDS_QUOTED : -TASK_ROUNDS_QUOTED);
  return latest.map(feedbackOf);
}

/** The commit that was judged last in each of the attempt's latest rounds, but for the present one. */
export function* earlierRoundsOf(draft: Draft, attempt: Attempt): Rule<{ round: number; work: string }[]> {
  const workByRound = new Map<number, string>();
  for (const { round, commit } of yield* verdictsOn(draft, attempt.id)) {
    if (commit !== null && round < attempt.round) workByRound.set(round, commit);
  }
  return [...workByRound].slice(-ROUNDS_COMPARED).map(([round, work]) => ({ round, work }));
}

/** All that agents hear of a refusal comes through here, so this is where a hidden check stays hidden. */
function feedbackOf({ failure, round, commit }: Refused): Feedback {
  const told = failure.isHidden ? { code: failure.code, message: HIDDEN_CHECK_FAILED } : failure;
  return { ...told, round, work: commit };
}

/** The tasks near this one in the plan, whatever their state. */
export function tasksAround({ tally }: Run, task: Task, count: number): Question<TaskOutline[]> {
  if (tally.tasks - tally.done <= 1) return () => [];
  const from = Math.max(0, task.position - count / 2);
  return (source) => source.outline(from, count);
}

export function othersStillToDo(outline: readonly TaskOutline[], task: Task): TaskOutline[] {
  return outline.filter(({ id, state }) => id !== task.id && state !== "done" && state !== "expanded");
}

export function dependenciesOf({ spec }: Task): Question<DependencyBrief[]> {
  const ids = spec.depends_on.slice(-DEPENDENCIES_BRIEFED);
  return (source) => (ids.length === 0 ? [] : source.dependencyBriefs(ids));
}

export function outlineOfRun(): Rule<TaskOutline[]> {
  return read((source) => source.outline(0, TASKS_OUTLINED));
}
