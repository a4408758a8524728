import { planSchema, previewPlan, type TaskSpec } from "@laneway/domain";

function countWaves(tasks: readonly TaskSpec[], shared: string[]): number {
  // A preview starts no agent, so any will do.
  const settings = planSchema.parse({ agents: { build: { command: ["true"] } }, shared, tasks: [{ id: "any" }] });
  return previewPlan({ ...settings, tasks: [...tasks] }).waves.length;
}

/** What it would gain to take no locks on scopes that were only guessed. */
export function scopeAdvice(tasks: readonly TaskSpec[]): string {
  const [locked, free] = [countWaves(tasks, []), countWaves(tasks, ["**"])];
  if (free >= locked) return 'Scope locks cost these tasks no time: `shared: ["**"]` would gain nothing.';
  return `With \`shared: ["**"]\` the ${locked} waves would be ${free}, at the price of resolving merge conflicts.`;
}
