import type { Client, Page, RunReport } from "@laneway/client";
import { isFinished, runStateSchema } from "@laneway/domain";

const FINISHED_PER_PAGE = 20;
const DAY_MS = 24 * 60 * 60 * 1000;
const OPEN_STATES = runStateSchema.options.filter((state) => !isFinished(state));
const FINISHED_STATES = runStateSchema.options.filter(isFinished);

export interface Runs {
  open: RunReport[];
  finished: Page<RunReport>;
  /** Those that are open, and those that have ended in the last 24 hours. */
  recent: RunReport[];
}

/** Every open run is read, so that none that needs a person can hide on a later page. */
export async function readRuns(client: Client, cursor?: string): Promise<Runs> {
  const since = new Date(Date.now() - DAY_MS).toISOString();
  const open = await client.allRuns({ state: OPEN_STATES });
  const finished = await client.runs({ state: FINISHED_STATES, limit: FINISHED_PER_PAGE, cursor });
  const isAllThereIs = cursor === undefined && finished.next === null;
  const lately = isAllThereIs ? finished.items : await client.allRuns({ state: FINISHED_STATES, ended_since: since });
  const ended = lately.filter(({ ended_at }) => ended_at !== null && ended_at >= since);

  // A run may have ended between two of the reads.
  const stillOpen = open.filter((run) => !ended.some(({ id }) => id === run.id));
  return { open: stillOpen, finished, recent: [...stillOpen, ...ended] };
}

/** Whether the run as a whole waits for a person, apart from any of its tasks. */
export function hasOwnNeed({ state, reason }: RunReport): boolean {
  return reason?.code === "approval.required" || (state === "needs_human" && reason?.code !== "tasks.parked");
}

export function needsOf(run: RunReport): number {
  return run.progress.needs_human + (hasOwnNeed(run) ? 1 : 0);
}
