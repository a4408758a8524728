import {
  attemptNumber,
  attemptOfOwner,
  explainRun,
  explainTask,
  isFailure,
  landedCommitOf,
  laneLimit,
  outcomeOf,
  reviewOf,
  runDigest,
  shownKindOf,
  shownStateOfRun,
  shownStateOfTask,
  taskSummary,
  type Attempt,
  type Delivery,
  type Failure,
  type Lane,
  type Reason,
  type Run,
  type RunSurroundings,
  type Task,
  type TaskAccount,
  type TaskPullRequest,
  type TaskSurroundings,
  type Verdict,
} from "@laneway/domain";
import { actionFor } from "./actions.ts";
import type { TaskCounts } from "./counts.ts";
import type { LaneReport, ReasonReport, RunReport, TaskReport, Warning } from "./reports.ts";

function iso(time: Date | null): string | null {
  return time?.toISOString() ?? null;
}

export function describeReason(run: string, reason: Reason | null): ReasonReport | null {
  if (reason === null) return null;
  const { isHidden: _isHidden, ...shown } = reason;
  return { ...shown, action: actionFor(run, reason) };
}

function forPublic(reason: Reason): Reason {
  return reason.isHidden ? { ...reason, message: "A hidden check has failed." } : reason;
}

/** A run, with what other rows say of it. */
export interface RunFacts {
  run: Run;
  delivery: Delivery | undefined;
  counts: TaskCounts;
  warnings: Warning[];
}

export function describeRun({ run, delivery, counts, warnings }: RunFacts, around: RunSurroundings): RunReport {
  const { tally, status } = run;
  return {
    id: run.id,
    title: run.settings.title ?? null,
    repo: run.repo,
    pool: run.pool,
    submitted_by: run.submittedBy,
    created_at: run.createdAt.toISOString(),
    ended_at: "endedAt" in status ? iso(status.endedAt) : null,
    state: shownStateOfRun(run),
    reason: describeReason(run.id, explainRun(run, around)),
    digest: runDigest(run),
    base: run.base,
    base_commit: run.baseCommit,
    target: run.target,
    head: run.head,
    pull_request: delivery?.pullRequest ?? null,
    parallel: run.settings.parallel,
    priority: run.priority,
    limits: { cost_usd: run.settings.limits.cost_usd ?? null, lanes: laneLimit(run) },
    progress: { total: tally.tasks, done: tally.done, in_flight: tally.inFlight, needs_human: tally.parked },
    counts,
    warnings,
    last_event: run.lastEvent,
    ...run.usage,
  };
}

/** A task, with what other rows say of it. Of the verdicts on its attempt, those that refuse may be left out. */
export interface TaskFacts {
  task: Task;
  attempt: Attempt | undefined;
  verdicts: readonly Verdict[];
  pullRequest?: TaskPullRequest;
}

/** What a forge is told. It hears why a task waits only once that needs a person. */
export function accountOf({ task, attempt, verdicts, pullRequest }: TaskFacts): TaskAccount {
  const { status, spec } = task;
  const work = attempt?.work?.commit ?? null;
  return {
    id: task.id,
    title: spec.title,
    depends_on: spec.depends_on,
    issue: spec.issue ?? null,
    parent: task.parent,
    state: shownStateOfTask(status.state),
    outcome: outcomeOf(task),
    commit: landedCommitOf(task),
    summary: taskSummary(task, attempt),
    reason: describeReason(task.runId, status.state === "needs_human" ? forPublic(status.reason) : null),
    triage: attempt?.triage ?? null,
    review:
      reviewOf(verdicts, work) ?? (work === pullRequest?.head ? reviewOf(verdicts, pullRequest.acceptedWork) : null),
    pull_request: pullRequest?.url ?? null,
    cost_usd: task.usage.cost_usd,
  };
}

export function describeTask(run: Run, facts: TaskFacts, around: TaskSurroundings): TaskReport {
  const { task, attempt } = facts;
  return {
    ...accountOf(facts),
    work: attempt?.work?.commit ?? null,
    round: attempt?.round ?? 1,
    answer: attempt?.answer ? { text: attempt.summary ?? "", ...attempt.answer } : null,
    reason: describeReason(run.id, explainTask(run, task, around, facts.pullRequest)),
    started_at: iso(attempt?.startedAt ?? null),
    ended_at: "endedAt" in task.status ? iso(task.status.endedAt) : null,
    ...task.usage,
  };
}

/** Seen from one task, a landing that refused it is that task's failure, whatever it did for the others. */
function refusalIn({ result, batch }: Lane, forTask?: string): Failure | undefined {
  if (result?.code === "landed") return result.sentBack.find(({ task }) => task === forTask)?.failure;
  if (result?.code !== "verified" || result.red === null) return undefined;
  const { task, failure, isGreenBelow } = result.red;
  // Until a red batch has been narrowed down, its last task is no more to blame than the others.
  const isSingledOut = task === forTask && (isGreenBelow || batch.length === 1);
  return forTask === undefined || isSingledOut ? failure : undefined;
}

export function describeLane(lane: Lane, forTask?: string): LaneReport {
  const result = refusalIn(lane, forTask) ?? lane.result;
  const kind = shownKindOf(lane.kind);
  const failure = result && isFailure(result) ? result : null;
  return {
    id: lane.id,
    kind,
    part: kind === lane.kind ? null : lane.kind,
    tasks: lane.task === null ? [...lane.batch] : [lane.task],
    attempt: lane.owner.includes("attempt:") ? attemptNumber({ id: attemptOfOwner(lane.owner) }) : null,
    agent: lane.agent,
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
