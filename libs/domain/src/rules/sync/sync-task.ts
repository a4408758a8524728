import { Draft } from "../../draft/draft.ts";
import { attemptOf } from "../../draft/owner-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import { findTask, findTasks } from "../../draft/task-queries.ts";
import { later } from "../../duration.ts";
import type { PlanSettings } from "../../plan/schema.ts";
import { MAX_TASKS, taskSchema, type TaskSpec } from "../../plan/task-schema.ts";
import { landingNumberOf, type Task } from "../../records/task.ts";
import { addTasks } from "../tasks/add-tasks.ts";

/** It may touch any file, so it waits for the tasks in flight. As the most urgent, it lets no other start meanwhile. */
export function syncTask(id: string, { base, target }: { base: string | null; target: string }): TaskSpec {
  return taskSchema.parse({ id, title: `Merge ${base ?? "base"} into ${target}`, mode: "sync", priority: -1000 });
}

export function syncsByItself({ sync = "never" }: PlanSettings): boolean {
  return sync !== "never";
}

export function* lastSync(draft: Draft): Rule<Task | null> {
  const { task } = draft.run.syncing;
  return task === null ? null : yield* findTask(draft, task);
}

export function* addSyncTask(draft: Draft): Rule {
  let number = Number(draft.run.syncing.task?.replace("sync-", "") ?? 0) + 1;
  while ((yield* findTasks(draft, [`sync-${number}`])).length > 0) number += 1;
  const spec = syncTask(`sync-${number}`, draft.run);
  draft.changeRun({ syncing: { behind: false, task: spec.id } });
  yield* addTasks(draft, [spec]);
}

export function* syncIfDue(draft: Draft): Rule {
  const { run } = draft;
  const hasRoom = run.tally.tasks > 0 && run.tally.tasks < MAX_TASKS && run.duty === null && run.halt === null;
  if (!run.syncing.behind || !syncsByItself(run.settings) || !hasRoom) return;
  if (yield* isSyncDue(draft)) yield* addSyncTask(draft);
}

function* isSyncDue(draft: Draft): Rule<boolean> {
  const { tally, settings } = draft.run;
  const isAtEnd = tally.done === tally.tasks;
  const interval = typeof settings.sync === "number" ? settings.sync : null;
  const last = yield* lastSync(draft);
  if (last === null) return isAtEnd || interval !== null;

  // Whoever skips a sync wants the run to go on without one.
  const { status } = last;
  if (status.state !== "done" || status.outcome === "skipped") return false;
  // Another task must land between two syncs, or a busy base would keep the run from ending.
  const landingsThen = landingNumberOf(last) ?? (yield* attemptOf(draft, last)).landingsBefore;
  if (tally.landings === landingsThen) return false;
  return isAtEnd || (interval !== null && later(status.endedAt, interval) <= draft.now);
}
