import { DEEPEST_SPLIT } from "../growth/split-task.ts";
import { passengersOf } from "../landing/batch.ts";
import { LARGEST_BATCH } from "../lessons/curate.ts";
import { lessonsFor, wordLesson } from "../lessons/relevant.ts";
import type { Draft } from "../run/draft.ts";
import type { Lane, Task } from "../run/records.ts";
import { read, type Rule } from "../run/rule.ts";
import { isWorking } from "../states.ts";
import { changeOf, known } from "../tasks/change.ts";
import type { Assignment, DependencyBrief, LaneBasics, RunBrief, TaskBrief } from "./assignment.ts";
import { agentFor } from "./open-lane.ts";
import { settingsNeedForge } from "../plan/forge-keys.ts";
import { assignPublishing } from "../publishing/publish-lane.ts";

/** A prompt has room for so many other tasks. Their code is in the worktree either way. */
const DEPENDENCIES_BRIEFED = 50;
const NEIGHBOURS_LISTED = 30;
const TASKS_OUTLINED = 300;
const LESSONS_LISTED = 50;

export function* assign(draft: Draft, lane: Lane): Rule<Assignment> {
  const { run } = draft;
  const { repo, target, settings, head, baseCommit, candidate } = run;
  const basics: LaneBasics = {
    lane: lane.id,
    run: run.id,
    taskId: lane.task,
    repo,
    target,
    round: lane.round,
    settings,
  };
  const task = lane.task === null ? undefined : yield* draft.task(lane.task);
  const ofTask = (): Task => known(task, "the lane's task");

  switch (lane.kind) {
    case "prepare":
      return {
        ...basics,
        kind: "prepare",
        baseCommit,
        head,
        createTarget: isWorking(run.state) && run.makesChanges,
        tryForge: baseCommit === null && (settingsNeedForge(settings) || run.publishing.owed),
      };
    case "publish":
      return yield* assignPublishing(draft, basics);
    case "triage": {
      const dependents = yield* draft.tasks(ofTask().spec.mode === "triage" ? [] : ofTask().dependents);
      const othersBuildOnIt = dependents.some((other) => other.spec.mode !== "split" || other.dependents.length > 0);
      return { ...briefRun(draft, lane, basics, task), kind: "triage", task: ofTask().spec, othersBuildOnIt };
    }
    case "land":
      return {
        ...basics,
        kind: "land",
        base: known(run.base, "the run's base"),
        head: known(head, "the target's head"),
        batch: yield* passengersOf(draft, lane),
        candidate,
      };
    case "build":
      return yield* assignBuild(draft, ofTask(), yield* briefTask(draft, ofTask(), "build", basics));
    case "review": {
      const { summary, evidence } = ofTask();
      return { ...(yield* briefTask(draft, ofTask(), "review", basics)), kind: "review", summary, evidence };
    }
    case "advise": {
      const { spec, notes } = ofTask();
      return {
        ...briefRun(draft, lane, basics, task),
        kind: "advise",
        task: spec,
        notes,
        dependencies: yield* briefDependencies(draft, ofTask()),
      };
    }
    case "plan":
      return {
        ...briefRun(draft, lane, basics, task),
        kind: "plan",
        outline: yield* read((source) => source.outline(0, TASKS_OUTLINED)),
        lessons: yield* lessonsFor(draft, "plan", task?.spec.scope ?? ["**"]),
        feedback: (task ?? run).feedback,
        replan: task ? { task: task.spec, gaveUpOn: known(task.replanFor, "why the task is replanned") } : null,
      };
    case "final_review":
      return {
        ...briefRun(draft, lane, basics),
        kind: "final_review",
        baseCommit: known(baseCommit, "the run's base"),
        outline: yield* read((source) => source.outline(0, TASKS_OUTLINED)),
        lessons: yield* lessonsFor(draft, "review", ["**"]),
        feedback: run.feedback,
      };
    case "curate": {
      const lessons = (yield* read((source) => source.lessons())).filter(({ state }) => state === "active");
      const findings = yield* read((source) => source.pastFindings(LARGEST_BATCH));
      return {
        ...briefRun(draft, lane, basics),
        kind: "curate",
        findings,
        lessons: lessons.slice(0, LESSONS_LISTED).map(wordLesson),
      };
    }
  }
}

function briefRun({ run }: Draft, lane: Lane, basics: LaneBasics, task?: Task): RunBrief {
  return {
    ...basics,
    agent: agentFor(run, lane.kind, task),
    commit: run.head ?? known(run.baseCommit, "the run's base"),
    base: known(run.base, "the run's base"),
    lastFailure: task ? task.reason : (run.duty?.lastFailure ?? null),
  };
}

function* briefTask(draft: Draft, task: Task, role: "build" | "review", basics: LaneBasics): Rule<TaskBrief> {
  return {
    ...basics,
    task: task.spec,
    agent: agentFor(draft.run, role, task),
    base: known(draft.run.base, "the run's base"),
    change: changeOf(task),
    conflicts: task.conflicts,
    feedback: task.feedback,
    notes: task.notes,
    lessons: yield* lessonsFor(draft, role, task.spec.scope),
    lastFailure: task.reason,
  };
}

function* assignBuild(draft: Draft, task: Task, brief: TaskBrief): Rule<Assignment> {
  const { head, settings, tally } = draft.run;
  const from = Math.max(0, task.position - NEIGHBOURS_LISTED / 2);
  const around =
    settings.growth && tally.tasks - tally.done > 1
      ? yield* read((source) => source.outline(from, NEIGHBOURS_LISTED))
      : [];
  return {
    ...brief,
    kind: "build",
    mergeOnto: task.stale ? head : null,
    dependencies: yield* briefDependencies(draft, task),
    neighbours: around.filter(({ id, state }) => id !== task.id && state !== "done" && state !== "expanded"),
    maySplit: task.depth < DEEPEST_SPLIT,
  };
}

function* briefDependencies(draft: Draft, task: Task): Rule<DependencyBrief[]> {
  const dependencies = yield* draft.tasks(task.spec.depends_on.slice(-DEPENDENCIES_BRIEFED));
  return dependencies.map(({ id, spec, state, outcome, summary }) => ({
    id,
    title: spec.title,
    outcome: outcome ?? state,
    summary,
  }));
}
