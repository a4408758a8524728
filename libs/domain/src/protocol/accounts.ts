import { z } from "zod";
import { triageVerdictSchema } from "../records/answer.ts";
import { taskOutcomeSchema, taskStateSchema } from "../records/states.ts";

/** What a forge is told about a run. */
export const runAccountSchema = z.object({
  id: z.string(),
  title: z.string().nullable(),
  base: z.string(),
  target: z.string(),
  cost_usd: z.number().nullable(),
});
export type RunAccount = z.infer<typeof runAccountSchema>;

/** What a forge is told about a task. A task's report in the API has all of these fields, so it can stand in. */
export const taskAccountSchema = z.object({
  id: z.string(),
  title: z.string(),
  depends_on: z.array(z.string()),
  issue: z.number().nullable(),
  parent: z.string().nullable(),
  state: taskStateSchema,
  outcome: taskOutcomeSchema.nullable(),
  commit: z.string().nullable(),
  summary: z.string().nullable(),
  reason: z.object({ code: z.string(), message: z.string(), action: z.string() }).nullable(),
  triage: triageVerdictSchema.nullable(),
  review: z.string().nullable(),
  pull_request: z.string().nullable().default(null),
  cost_usd: z.number().nullable(),
});
export type TaskAccount = z.infer<typeof taskAccountSchema>;

export const pullRequestAccountSchema = z.object({
  stage: z.enum(["unfinished", "complete", "cancelled"]),
  /** The first of `total` tasks. */
  rows: z.array(taskAccountSchema),
  total: z.number(),
  hasLanded: z.boolean(),
  /** The issues that a merge settles. */
  closes: z.array(z.number()),
});
export type PullRequestAccount = z.infer<typeof pullRequestAccountSchema>;

/** More than a description has room for. */
const MOST_ROWS = 1000;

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

/** A split counts only if all that it waited for does: a skipped part leaves its issue open, and so does advice alone. */
function isDelivered(task: TaskAccount, tasks: readonly TaskAccount[]): boolean {
  if (task.outcome !== "split") return task.outcome === "landed" || task.outcome === "unchanged";
  const parts = tasks.filter(({ id, parent }) => parent === task.id || task.depends_on.includes(id));
  const ownParts = parts.filter(({ parent }) => parent === task.id);
  if (ownParts.length > 0 && ownParts.every(({ outcome }) => outcome === "answered")) return false;
  return parts.every((part) => part.outcome === "answered" || isDelivered(part, tasks));
}
