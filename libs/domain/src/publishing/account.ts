import type { TriageVerdict } from "../records/answer.ts";
import type { RefusalText } from "../refusal.ts";
import type { Task } from "../run/records.ts";
import type { TaskOutcome, TaskState } from "../states.ts";

/** What a forge is told about a run. */
export interface RunAccount {
  id: string;
  title: string | null;
  base: string;
  target: string;
  cost_usd: number | null;
}

/** What a forge is told about a task. A task's report in the API has all of these fields, so it can stand in. */
export interface TaskAccount {
  id: string;
  title: string;
  depends_on: string[];
  issue: number | null;
  parent: string | null;
  state: TaskState;
  outcome: TaskOutcome | null;
  commit: string | null;
  summary: string | null;
  reason: RefusalText | null;
  triage: TriageVerdict | null;
  review: string | null;
  cost_usd: number | null;
}

export interface PullRequestAccount {
  stage: "unfinished" | "complete" | "cancelled";
  /** The first of `total` tasks. */
  rows: TaskAccount[];
  total: number;
  hasLanded: boolean;
  /** The issues that a merge settles. */
  closes: number[];
}

/** More than a description has room for. */
const MOST_ROWS = 1000;

/** A review of earlier work says nothing of this. */
export function reviewOf({ review, work, acceptedWork }: Task): string | null {
  return work === acceptedWork ? review : null;
}

export function accountOf(task: Task): TaskAccount {
  const { id, spec, parent, state, outcome, commit, summary, reason, triage, usage } = task;
  const { title, depends_on, issue = null } = spec;
  const told = { id, title, depends_on, issue, parent, state, outcome, commit, summary, reason, triage };
  return { ...told, review: reviewOf(task), cost_usd: usage.cost_usd };
}

export function pullRequestAccount(
  tasks: readonly TaskAccount[],
  stage: PullRequestAccount["stage"],
): PullRequestAccount {
  const settled = tasks.filter((task) => task.issue !== null && task.triage?.verdict !== "fixed");
  return {
    stage,
    rows: tasks.slice(0, MOST_ROWS).map((task) => ({ ...task, summary: null })),
    total: tasks.length,
    hasLanded: tasks.some(({ outcome }) => outcome === "landed"),
    closes: [...new Set(settled.filter((task) => isDelivered(task, tasks)).flatMap(({ issue }) => issue ?? []))],
  };
}

/** A split counts only if all that it waited for does: a skipped part leaves its issue open. */
function isDelivered(task: TaskAccount, tasks: readonly TaskAccount[]): boolean {
  if (task.outcome !== "split") return task.outcome === "landed" || task.outcome === "unchanged";
  const parts = tasks.filter(({ id, parent }) => parent === task.id || task.depends_on.includes(id));
  return parts.every((part) => part.outcome === "answered" || isDelivered(part, tasks));
}
