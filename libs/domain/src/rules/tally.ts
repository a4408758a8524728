import { Draft } from "../draft/draft.ts";
import type { Tally } from "../records/run.ts";

/** Adds to the run's counts. Whatever changes a row that is counted calls this. */
export function addToTally(draft: Draft, changes: Partial<Tally>): void {
  const tally = { ...draft.run.tally };
  for (const name of Object.keys(changes) as (keyof Tally)[]) tally[name] += changes[name] ?? 0;
  draft.changeRun({ tally });
}
