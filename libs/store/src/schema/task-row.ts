import { isReady, known, type Reason, type Stage, type StoredTaskState, type Task, type TaskEnding, type TaskOutcome, type TaskStatus } from "@laneway/domain";

/** A task's status, spread over columns so that indexes and constraints can use them. */
interface StatusColumns {
  state: StoredTaskState;
  resumeAt: Stage | null;
  reason: Reason | null;
  landingPlace: number | null;
  outcome: TaskOutcome | null;
  commit: string | null;
  landingNumber: number | null;
  /** Only a split task has one here. Any other's is its attempt's. */
  summary: string | null;
  wasDropped: boolean;
  endedAt: Date | null;
}

/** `isReady` follows from the other columns. It is stored so that an index can hold just the tasks that may start. */
export type TaskRow = Omit<Task, "status"> & StatusColumns & { isReady: boolean };

export function rowOfTask({ status, ...task }: Task): TaskRow {
  return {
    ...task,
    isReady: isReady({ ...task, status }),
    state: status.state,
    resumeAt: "resumeAt" in status ? status.resumeAt : null,
    reason: "reason" in status ? status.reason : null,
    landingPlace: "place" in status ? status.place : null,
    outcome: "outcome" in status ? status.outcome : null,
    commit: "commit" in status ? status.commit : null,
    landingNumber: "landing" in status ? status.landing : null,
    summary: "summary" in status ? status.summary : null,
    wasDropped: "wasDropped" in status && status.wasDropped,
    endedAt: "endedAt" in status ? status.endedAt : null,
  };
}

export function taskOfRow(row: TaskRow): Task {
  const { runId, id, position, priority, spec, submittedDigest, notes, attempt, skip, replan } = row;
  const { parent, parts, depth, dependents, openDependencies, footprint, queue, usage } = row;
  const { offeredDependencies, isOffered, followers, follows, isStopping, handover, contest, panel } = row;
  return {
    runId, id, position, priority, spec, submittedDigest, notes,
    status: statusOf(row),
    attempt, skip, replan, parent, parts, depth, dependents, openDependencies, footprint, queue, usage,
    offeredDependencies, isOffered, followers, follows, isStopping, handover, contest, panel,
  };
}

// The table's constraints see to it that each state has the columns that it needs.

function statusOf(row: StatusColumns): TaskStatus {
  const { state } = row;
  switch (state) {
    case "pending":
      return { state, resumeAt: known(row.resumeAt, "where the task resumes") };
    case "building":
    case "reviewing":
    case "delivered":
    case "expanded":
      return { state };
    case "landing":
      return { state, place: known(row.landingPlace, "the task's place in the landing queue") };
    case "needs_human":
      return { state, resumeAt: known(row.resumeAt, "where the task resumes"), reason: known(row.reason, "why it is parked") };
    case "done":
      return { state, endedAt: known(row.endedAt, "when the task ended"), ...endingOf(row) };
    case "cancelled":
      return { state, endedAt: known(row.endedAt, "when the task ended") };
  }
}

function endingOf({ commit, landingNumber, summary, wasDropped, ...row }: StatusColumns): TaskEnding {
  const outcome = known(row.outcome, "the task's outcome");
  switch (outcome) {
    case "landed":
      return { outcome, commit: known(commit, "the task's commit"), landing: known(landingNumber, "its landing") };
    case "unchanged":
      return { outcome, landing: landingNumber };
    case "answered":
      return { outcome };
    case "split":
      return { outcome, summary: known(summary, "the summary of its parts") };
    case "skipped":
      return { outcome, wasDropped };
  }
}
