import type { Reason } from "../refusal.ts";
import type { Run } from "./records.ts";

function exhausted(run: Run, message: string, limit: string): Reason {
  const action = `Raise the limit with: laneway set ${run.id} --limit ${limit}=N`;
  return { code: "budget.exhausted", message, action };
}

export function costOverrun(run: Run): Reason | null {
  const limit = run.settings.limits.cost_usd;
  const cost = run.usage.cost_usd;
  if (limit === undefined || cost === null || cost < limit) return null;
  return exhausted(run, `The run has cost $${cost.toFixed(2)}, and limits.cost_usd is ${limit}.`, "cost_usd");
}

/** The default follows the tasks that were planned, not those that agents add, so it bounds growth too. */
export function laneLimit(run: Run): number {
  return run.settings.limits.lanes ?? Math.max(100, 20 * run.plannedTasks);
}

export function laneOverrun(run: Run): Reason | null {
  if (run.lanesSpent < laneLimit(run)) return null;
  return exhausted(run, `The run has used all ${laneLimit(run)} lanes that limits.lanes allows.`, "lanes");
}
