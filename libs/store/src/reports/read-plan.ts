import type { Plan, Run, TaskSpec } from "@laneway/domain";
import { statement, type Database } from "../connection/database.ts";
import { findRun } from "./read-runs.ts";

const specs = statement("SELECT spec FROM tasks WHERE run_id = $1 ORDER BY position");

/** The plan as it stands, with whatever people and agents have changed, and its run at the same moment. */
export function readRunPlan(database: Database, id: string): Promise<{ run: Run; plan: Plan }> {
  return database.snapshot(async (transaction) => {
    const run = await findRun(transaction.entities, id);
    const tasks = await transaction.rows<{ spec: TaskSpec }>(specs, id);
    return { run, plan: { ...run.settings, tasks: tasks.map(({ spec }) => spec) } };
  });
}
