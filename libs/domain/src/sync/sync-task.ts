import { later } from "../duration.ts";
import { MAX_TASKS, taskSchema, type PlanSettings, type TaskSpec } from "../plan/schema.ts";
import type { Draft } from "../run/draft.ts";
import type { Run, Task } from "../run/records.ts";
import type { Rule } from "../run/rule.ts";
import { isFinished } from "../states.ts";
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
  return task === null ? null : yield* draft.task(task);
}

export function* addSyncTask(draft: Draft): Rule {
  let number = Number(draft.run.syncing.task?.replace("sync-", "") ?? 0) + 1;
  while ((yield* draft.tasks([`sync-${number}`])).length > 0) number += 1;
  const spec = syncTask(`sync-${number}`, draft.run);
  draft.changeRun({ syncing: { behind: false, task: spec.id } });
  yield* addTasks(draft, [spec]);
}

export function* syncIfDue(draft: Draft): Rule {
  const { run } = draft;
  const hasRoom = run.tally.tasks > 0 && run.tally.tasks < MAX_TASKS && run.duty === null && run.halt === null;
  if (!run.syncing.behind || !syncsByItself(run.settings) || !hasRoom) return;
  if (isDue(run, yield* lastSync(draft), draft.now)) yield* addSyncTask(draft);
}

function isDue({ tally, landings, settings: { sync } }: Run, last: Task | null, now: Date): boolean {
  // Whoever skips a sync wants the run to go on without one.
  if (last && (!isFinished(last.state) || last.outcome === "skipped")) return false;
  // Another task must land between two syncs, or a busy base would keep the run from ending.
  if (last && landings === (last.landingNumber ?? last.landingsBefore)) return false;
  if (tally.done === tally.tasks) return true;
  return typeof sync === "number" && (!last?.endedAt || later(last.endedAt, sync) <= now);
}
