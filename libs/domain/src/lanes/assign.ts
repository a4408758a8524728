import { passengersOf } from "../landing/batch.ts";
import type { Draft } from "../run/draft.ts";
import type { Lane, Task } from "../run/records.ts";
import type { Rule } from "../run/rule.ts";
import { isWorking } from "../states.ts";
import { changeOf, known } from "../tasks/change.ts";
import type { Assignment, DependencyBrief, LaneBasics, TaskBrief } from "./assignment.ts";
import { agentFor } from "./open-lane.ts";

/** A prompt has room for so many dependencies' summaries. Their code is in the worktree either way. */
const DEPENDENCIES_BRIEFED = 50;

export function* assign(draft: Draft, lane: Lane): Rule<Assignment> {
  const { run } = draft;
  const { repo, target, settings, head, baseCommit, candidate } = run;
  const basics: LaneBasics = { lane: lane.id, run: run.id, repo, target, round: lane.round, settings };
  if (lane.kind === "prepare")
    return { ...basics, kind: "prepare", baseCommit, head, createTarget: isWorking(run.state) };
  if (lane.kind === "land") {
    const batch = yield* passengersOf(draft, lane);
    return { ...basics, kind: "land", head: known(head, "the target's head"), batch, candidate };
  }

  const task = yield* draft.task(known(lane.task, "the lane's task"));
  const brief: TaskBrief = {
    ...basics,
    task: task.spec,
    agent: agentFor(run, lane.kind, task),
    change: changeOf(task),
    conflicts: task.conflicts,
    feedback: task.feedback,
    notes: task.notes,
    lastFailure: task.reason,
  };
  switch (lane.kind) {
    case "build":
      return {
        ...brief,
        kind: "build",
        mergeOnto: task.stale ? head : null,
        dependencies: yield* briefDependencies(draft, task),
      };
    case "review":
      return { ...brief, kind: "review", summary: task.summary, evidence: task.evidence };
  }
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
