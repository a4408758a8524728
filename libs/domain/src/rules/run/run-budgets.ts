import type { Reason } from "../../records/reason.ts";
import type { Run } from "../../records/run.ts";

function exhausted(message: string, limit: "cost_usd" | "lanes"): Reason {
  return { code: "budget.exhausted", message, remedy: { type: "raise_limit", limit } };
}

export function costOverrun(run: Run): Reason | null {
  const limit = run.settings.limits.cost_usd;
  const cost = run.usage.cost_usd;
  if (limit === undefined || cost === null || cost < limit) return null;
  return exhausted(`The run has cost $${cost.toFixed(2)}, and limits.cost_usd is ${limit}.`, "cost_usd");
}

/** The default follows the tasks that were planned, not those that agents add, so it bounds growth too. */
export function laneLimit(run: Run): number {
  return run.settings.limits.lanes ?? Math.max(100, 20 * run.tally.plannedTasks) + run.tally.lanesGranted;
}

export function laneOverrun(run: Run): Reason | null {
  if (run.tally.lanesSpent < laneLimit(run)) return null;
  return exhausted(`The run has used all ${laneLimit(run)} lanes that limits.lanes allows.`, "lanes");
}
