import type { Plan, Run, TaskSpec } from "@laneway/domain";
import { statement, type Database } from "../connection/database.ts";
import { findRun } from "./read-runs.ts";

interface Row {
  spec: TaskSpec;
  isSkipped: boolean;
}

const specs = statement(`
  SELECT spec, skip IS NOT NULL OR outcome IS NOT DISTINCT FROM 'skipped' AS "isSkipped"
  FROM tasks WHERE run_id = $1 ORDER BY position`);

/** A skipped task is no longer part of the plan, unless the plan would be invalid without it. */
function standingTasks(rows: Row[]): TaskSpec[] {
  const byId = new Map(rows.map(({ spec }) => [spec.id, spec]));
  const kept = new Set(rows.filter(({ isSkipped }) => !isSkipped).map(({ spec }) => spec.id));
  for (const id of kept) for (const dependency of byId.get(id)?.depends_on ?? []) kept.add(dependency);
  return [...byId.values()].filter(({ id }) => kept.has(id));
}

/** The plan as it stands, with whatever people and agents have changed, and its run at the same moment. */
export function readRunPlan(database: Database, id: string): Promise<{ run: Run; plan: Plan }> {
  return database.snapshot(async (transaction) => {
    const run = await findRun(transaction.entities, id);
    const tasks = standingTasks(await transaction.rows<Row>(specs, id));
    const { final_review, ...settings } = run.settings;
    const isDefault = final_review === (tasks.length === 0);
    return { run, plan: { ...settings, ...(!isDefault && { final_review }), tasks } };
  });
}
