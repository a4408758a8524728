import { Draft } from "../draft/draft.ts";
import { retriesOf, verdictsOn, type TaskAtWork } from "../draft/owner-queries.ts";
import { read, type Question, type Rule } from "../draft/rule.ts";
import { known } from "../known.ts";
import type { AgentSpec } from "../plan/agent-spec.ts";
import type { TaskSpec } from "../plan/task-schema.ts";
import type {
  Change,
  DependencyBrief,
  Feedback,
  LaneBasics,
  RunBrief,
  TaskBrief,
  TaskOutline,
} from "../protocol/briefs.ts";
import type { Attempt } from "../records/attempt.ts";
import type { Lane } from "../records/lane.ts";
import type { AttemptId } from "../records/owner.ts";
import type { Run } from "../records/run.ts";
import type { LaneKind } from "../records/states.ts";
import type { Task } from "../records/task.ts";
import { refusalsIn } from "../records/verdict.ts";
import { standsOnAcceptedWork } from "../rules/accepted-work/follow.ts";
import { lessonsFor } from "../rules/lessons/relevant.ts";

/** A prompt has room for only so much. The code of the tasks that are left out is in the worktree either way. */
const DEPENDENCIES_BRIEFED = 50;
const TASKS_OUTLINED = 300;
/** Prompts quote earlier rounds, and must not grow without end under a generous budget. */
const TASK_ROUNDS_QUOTED = 5;
const RUN_ROUNDS_QUOTED = 3;

export function agentFor({ settings: { agents } }: Run, kind: LaneKind, task?: Task): AgentSpec {
  const own = task?.spec.agents;
  if (kind === "review" || kind === "final_review") return own?.review ?? agents.review ?? agents.build;
  if (kind === "plan" || kind === "curate") return agents.plan ?? agents.build;
  return own?.build ?? agents.build;
}

/** Where git alone has undone a commit, a review agent would have nobody's work to judge. */
export function riskOf({ task: { spec }, attempt }: TaskAtWork): TaskSpec["risk"] {
  const isCleanRevert = spec.reverts !== undefined && attempt.author?.type === "git";
  return isCleanRevert && spec.risk === "normal" ? "routine" : spec.risk;
}

export function changeOf({ task, base, work }: Attempt): Change {
  const { commit } = known(base, `the base of task ${task}`);
  return { base: commit, work: work?.commit ?? commit, ref: work?.ref ?? null };
}

export function* briefRun(draft: Draft, lane: Lane, basics: LaneBasics, task?: Task): Rule<RunBrief> {
  const { run } = draft;
  return {
    ...basics,
    agent: agentFor(run, lane.kind, task),
    commit: run.head ?? known(run.baseCommit, "the run's base"),
    base: known(run.base, "the run's base"),
    lastFailure: (yield* retriesOf(draft, lane.owner)).lastFailure,
  };
}

export function* briefTask(
  draft: Draft,
  { task, attempt }: TaskAtWork,
  role: "build" | "review",
  basics: LaneBasics,
): Rule<TaskBrief> {
  return {
    ...basics,
    ...(standsOnAcceptedWork({ task, attempt }) && { landed: known(draft.run.head, "the head") }),
    task: task.spec,
    agent: agentFor(draft.run, role, task),
    base: known(draft.run.base, "the run's base"),
    change: changeOf(attempt),
    conflicts: [...(attempt.work?.conflicts ?? [])],
    feedback: yield* feedbackOn(draft, attempt.id),
    notes: [...task.notes],
    lessons: yield* lessonsFor(draft, role, task.spec.scope),
    lastFailure: (yield* retriesOf(draft, attempt.id)).lastFailure,
  };
}

/** Why the attempt, or with null the whole run, has lately been sent back. */
export function* feedbackOn(draft: Draft, attempt: AttemptId | null): Rule<Feedback[]> {
  const refusals = refusalsIn(yield* verdictsOn(draft, attempt));
  const latest = refusals.slice(attempt === null ? -RUN_ROUNDS_QUOTED : -TASK_ROUNDS_QUOTED);
  return latest.map(({ failure, round, commit }) => ({ ...failure, round, work: commit }));
}

export function dependenciesOf({ spec }: Task): Question<DependencyBrief[]> {
  const ids = spec.depends_on.slice(-DEPENDENCIES_BRIEFED);
  return (source) => (ids.length === 0 ? [] : source.dependencyBriefs(ids));
}

export function outlineOfRun(): Rule<TaskOutline[]> {
  return read((source) => source.outline(0, TASKS_OUTLINED));
}
