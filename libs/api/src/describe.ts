import {
  explainRun,
  explainTask,
  isFailure,
  reviewOf,
  runDigest,
  type Lane,
  type Run,
  type RunSurroundings,
  type Task,
  type TaskSurroundings,
} from "@laneway/domain";
import type { LaneReport, RunReport, TaskReport, Warning } from "./reports.ts";

function iso(time: Date | null): string | null {
  return time?.toISOString() ?? null;
}

export function describeRun(run: Run, around: RunSurroundings, warnings: Warning[]): RunReport {
  const { tally } = run;
  return {
    id: run.id,
    title: run.settings.title ?? null,
    repo: run.repo,
    pool: run.pool,
    submitted_by: run.submittedBy,
    created_at: run.createdAt.toISOString(),
    ended_at: iso(run.endedAt),
    state: run.state,
    reason: explainRun(run, around),
    digest: runDigest(run),
    base: run.base,
    base_commit: run.baseCommit,
    target: run.target,
    head: run.head,
    pull_request: run.publishing.pullRequest,
    parallel: run.settings.parallel,
    priority: run.priority,
    progress: { total: tally.tasks, done: tally.done, in_flight: tally.inFlight, needs_human: tally.parked },
    warnings,
    last_event: run.lastEvent,
    ...run.usage,
  };
}

export function describeTask(run: Run, task: Task, around: TaskSurroundings): TaskReport {
  return {
    id: task.id,
    title: task.spec.title,
    depends_on: task.spec.depends_on,
    parent: task.parent,
    state: task.state,
    outcome: task.outcome,
    commit: task.commit,
    work: task.work,
    round: task.round,
    summary: task.summary,
    answer: task.answer && { text: task.summary ?? "", ...task.answer },
    issue: task.spec.issue ?? null,
    triage: task.triage,
    review: reviewOf(task),
    reason: explainTask(run, task, around),
    started_at: iso(task.startedAt),
    ended_at: iso(task.endedAt),
    ...task.usage,
  };
}

/** Seen from one task, a landing that sent it back is that task's failure, whatever it did for the others. */
export function describeLane(lane: Lane, forTask?: string): LaneReport {
  const sentBack =
    lane.result?.code === "landed" ? lane.result.sentBack.find(({ task }) => task === forTask) : undefined;
  const result = sentBack?.failure ?? lane.result;
  const failure = result && isFailure(result) ? result : null;
  return {
    id: lane.id,
    kind: lane.kind,
    tasks: lane.task === null ? [...lane.batch] : [lane.task],
    round: lane.round,
    state: lane.state,
    worker: lane.worker,
    opened_at: lane.openedAt.toISOString(),
    claimed_at: iso(lane.claimedAt),
    ended_at: iso(lane.endedAt),
    code: result?.code ?? null,
    message: failure?.message ?? (result && "summary" in result ? result.summary : null),
    findings: failure?.findings ?? [],
    output: failure?.output ?? null,
    ...lane.usage,
  };
}
